// Flink's SQL gateway: statements and their results.

import type { RowFormat } from '@millrace/protocol';
import type { FastifyRequest } from 'fastify';
import { Refusal } from '../http/errors.ts';
import { pageText } from '../sql/gateway/results.ts';
import type { Sessions } from '../sql/gateway/sessions.ts';
import type { Routes } from './lookup.ts';
import { serve } from './serve.ts';
import { takingCode } from './submission.ts';

const OPERATION = '/sessions/:sessionHandle/operations/:operationHandle';

export const sqlOperationRoutes: Routes<{ sessions: Sessions }> = (app, { sessions }, done) => {
  serve(
    app,
    'POST /sessions/:sessionHandle/configure-session',
    async ({ params, body }) => {
      refuseTimeout(body);
      await sessions.configure(sessions.require(params), body.statement);
      return {};
    },
    takingCode,
  );
  serve(app, 'POST /sessions/:sessionHandle/statements', ({ params, body }) => {
    refuseTimeout(body);
    const input = { script: body.statement, settings: body.executionConfig ?? {} };
    return { operationHandle: sessions.start(sessions.require(params), input).handle };
  });
  serve(app, `GET ${OPERATION}/status`, ({ params }) => ({ status: sessions.requireOperation(params).status }));
  serve(
    app,
    `GET ${OPERATION}/result/:token`,
    async (request, reply) => {
      const { params, query } = request;
      const token = /^\d+$/.test(params.token) ? Number(params.token) : NaN;
      const rowFormat = (query.rowFormat?.toUpperCase() ?? 'JSON') as RowFormat;
      const page = await sessions.requireOperation(params).fetch(token);
      const next = resultUri(request, page.type === 'NOT_READY' ? token : token + 1, rowFormat);
      return reply.type('application/json').send(pageText(page, rowFormat, next));
    },
    takingCode,
  );
  serve(app, `POST ${OPERATION}/cancel`, ({ params }) => {
    const operation = sessions.requireOperation(params);
    operation.cancel();
    return { status: operation.status };
  });
  serve(app, `DELETE ${OPERATION}/close`, ({ params }) => {
    sessions.requireOperation(params).cancel();
    sessions.require(params).operations.delete(params.operationHandle);
    return { status: 'CLOSED' as const };
  });
  done();
};

function refuseTimeout({ executionTimeout }: { executionTimeout?: number | null }): void {
  if ((executionTimeout ?? 0) > 0) throw new Refusal(400, '"executionTimeout" is not supported, as in Flink');
}

/** With the request's base path and version. Flink's has a version even if the request had none. */
function resultUri({ originalUrl, url }: FastifyRequest, token: number, rowFormat: RowFormat): string {
  const [, base, version = '/v4'] = /^(.*?)(\/v\d)?$/.exec(originalUrl.slice(0, -url.length))!;
  const path = url.replace(/\/result\/.*/, `/result/${token}`);
  return base + version + path + (version === '/v1' && rowFormat === 'JSON' ? '' : `?rowFormat=${rowFormat}`);
}
