import type { Client, RowFormat, SqlResults } from '../../../packages/protocol/src/client.ts';

const OPERATION = '/sessions/:sessionHandle/operations/:operationHandle';

export async function openSession({ call }: Pick<Client, 'call'>, properties?: Record<string, string>) {
  const params = await call('POST /sessions', { body: { properties } });

  async function start(statement: string, executionConfig?: Record<string, string>) {
    const body = { statement, executionConfig };
    const own = { ...params, ...(await call('POST /sessions/:sessionHandle/statements', { params, body })) };
    let token = 0;
    const page = (token: number, rowFormat?: RowFormat) =>
      call(`GET ${OPERATION}/result/:token`, { params: { ...own, token: String(token) }, query: { rowFormat } });
    async function next(rowFormat?: RowFormat): Promise<SqlResults> {
      const results = await page(token, rowFormat);
      if (results.resultType === 'NOT_READY') return next(rowFormat);
      token++;
      return results;
    }
    async function rest(rowFormat?: RowFormat) {
      const pages = [await next(rowFormat)];
      while (pages.at(-1)!.resultType !== 'EOS') pages.push(await next(rowFormat));
      const changes = pages.flatMap(({ results }) => results!.data);
      return { ...pages.at(-1)!, changes, rows: changes.map(({ fields }) => fields) };
    }
    return {
      ...{ params: own, page, next, rest },
      status: async () => (await call(`GET ${OPERATION}/status`, { params: own })).status,
      cancel: () => call(`POST ${OPERATION}/cancel`, { params: own }),
      close: () => call(`DELETE ${OPERATION}/close`, { params: own }),
    };
  }

  return {
    params,
    start,
    run: async (statement: string, rowFormat?: RowFormat) => (await start(statement)).rest(rowFormat),
    close: () => call('DELETE /sessions/:sessionHandle', { params }),
  };
}

export const numbers = (name: string, last: number, perSecond = 100_000_000) =>
  `CREATE TABLE ${name} (n BIGINT) WITH ('connector' = 'datagen', 'rows-per-second' = '${perSecond}',
    'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '${last}')`;

export const endless = (name: string, perSecond = 100_000_000) =>
  `CREATE TABLE ${name} (n BIGINT) WITH ('connector' = 'datagen', 'rows-per-second' = '${perSecond}')`;
