import type { Link, Parameter } from '../database/dialect.ts';
import { textParser } from '../database/from-text.ts';
import type { Server } from '../database/server.ts';
import { connectMysql } from './connect.ts';

export async function openLink(server: Server, signal: AbortSignal): Promise<Link> {
  const connection = (await connectMysql(server, signal, { rowsAsArray: true })).promise();
  async function run(
    sql: string,
    parameters: readonly Parameter[],
    isPrepared: boolean,
  ): Promise<(string | number | Buffer | null)[][]> {
    const values = parameters.map((value) => (value instanceof Uint8Array ? Buffer.from(value) : value));
    const [rows] = await (isPrepared ? connection.execute(sql, values) : connection.query(sql));
    return Array.isArray(rows) ? (rows as never) : [];
  }
  return {
    query: async (sql, parameters) =>
      (await run(sql, parameters, parameters.length > 0)).map((row) => row.map((value) => value?.toString() ?? null)),
    async rows(sql, parameters, columns) {
      const parsers = columns.map(({ type }) => {
        if (type.kind === 'bytes') return (value: unknown) => new Uint8Array(value as Buffer);
        if (type.kind === 'boolean') return (value: unknown) => (value as Buffer)[0] === 1;
        const parse = textParser(type);
        return (value: unknown) => parse(String(value));
      });
      return (await run(sql, parameters, true)).map((row) =>
        Object.fromEntries(row.map((value, at) => [columns[at].name, value === null ? null : parsers[at](value)])),
      );
    },
  };
}
