// Flink's SQL gateway: sessions, and what they know.

import { readFile, stat } from 'node:fs/promises';
import { CompleteStatement } from '@millrace/protocol';
import type { FastifyRequest } from 'fastify';
import { Check } from 'typebox/value';
import { FLINK_VERSION } from '../flink/cluster.ts';
import { Refusal } from '../http/errors.ts';
import { parseBody } from '../http/json-body.ts';
import { readBody } from '../http/raw-body.ts';
import { Sessions } from '../sql/gateway/sessions.ts';
import type { Sql } from '../sql/sql.ts';
import type { Routes } from './lookup.ts';
import { withOptionalBody } from './operations.ts';
import { localPath } from './paths.ts';
import { serve } from './serve.ts';
import { sqlOperationRoutes } from './sql-operations.ts';
import { takingCode, whileWaiting } from './submission.ts';
import { submitJob } from './submit.ts';

const LONGEST_WORD = 200;

export const sqlSessionRoutes: Routes = (app, { cluster }, done) => {
  const { sql } = cluster;
  const sessions = new Sessions(cluster);

  serve(app, 'GET /info', () => ({ productName: 'millrace', version: FLINK_VERSION }));
  serve(app, 'GET /api_versions', () => ({ versions: ['V1', 'V2', 'V3', 'V4'] }));
  serve(
    app,
    'POST /sessions',
    async ({ body }) => ({ sessionHandle: (await sessions.open(body.properties ?? {})).handle }),
    withOptionalBody,
  );
  serve(app, 'GET /sessions/:sessionHandle', ({ params }) => ({
    properties: sessions.require(params).state?.shownSettings ?? {},
  }));
  serve(app, 'DELETE /sessions/:sessionHandle', ({ params }) => {
    sessions.close(sessions.require(params));
    return { status: 'CLOSED' };
  });
  serve(app, 'POST /sessions/:sessionHandle/heartbeat', ({ params }) => {
    sessions.require(params);
    return {};
  });
  serve(
    app,
    'POST /sessions/:sessionHandle/scripts',
    async ({ params, body }, reply) => {
      const { state: session } = sessions.require(params);
      const options = { session, settings: body.executionConfig ?? {}, signal: whileWaiting(reply) };
      const { jobid } = await submitJob(cluster, { sql: await scriptOf(sql, body) }, options);
      return { clusterID: jobid };
    },
    takingCode,
  );

  serve(app, 'GET /sessions/:sessionHandle/complete-statement', async (request) => {
    const { state: session } = sessions.require(request.params);
    const { statement = '', position = statement.length } = { ...request.query, ...(await bodyOfGet(request)) };
    const [word] = /[\p{L}\p{N}_$]*$/u.exec(statement.slice(0, position).slice(-LONGEST_WORD))!;
    const { output } = await sql.ask({ task: 'completions', input: undefined, session });
    const fitting = output.filter(
      ({ kind, text }) => kind !== 'setting' && text.toUpperCase().startsWith(word.toUpperCase()),
    );
    return { candidates: [...new Set(fitting.map(({ text }) => text))] };
  });
  serve(app, 'GET /sessions/:sessionHandle/completions', async ({ params }) => ({
    completions: (await sql.ask({ task: 'completions', input: undefined, session: sessions.require(params).state }))
      .output,
  }));
  serve(
    app,
    'GET /sessions/:sessionHandle/catalogs',
    async ({ params }) =>
      (await sql.ask({ task: 'catalogs', input: undefined, session: sessions.require(params).state })).output,
  );
  serve(app, 'POST /sessions/:sessionHandle/check', async ({ params, body: { script } }, reply) => {
    const { state: session } = sessions.require(params);
    const signal = whileWaiting(reply);
    const { statements, fault } = (await sql.ask({ task: 'check', input: script, script, session, signal })).output;
    return { statements, problem: fault ?? null };
  });
  app.register(sqlOperationRoutes, { cluster, sessions });
  done();
};

/** Fastify reads no body of a GET. */
async function bodyOfGet({ raw }: FastifyRequest): Promise<{ statement?: string; position?: number }> {
  const body = parseBody((await readBody(raw, () => true))!) ?? {};
  if (Check(CompleteStatement, body)) return body;
  throw new Refusal(400, 'The body must have a "statement" and a "position"');
}

async function scriptOf(
  sql: Sql,
  { script, scriptUri }: { script?: string | null; scriptUri?: string | null },
): Promise<string> {
  if (!script === !scriptUri) throw new Refusal(400, 'Send either "script" or "scriptUri"');
  if (script) return script;
  const path = localPath(scriptUri!);
  try {
    const file = await stat(path);
    if (!file.isFile() || file.size > sql.limits.scriptLength)
      throw new Error(`it must be a file of at most ${sql.limits.scriptLength} bytes`);
    return await readFile(path, 'utf8');
  } catch (error) {
    throw new Refusal(400, `The script at ${path} cannot be read: ${(error as Error).message}`);
  }
}
