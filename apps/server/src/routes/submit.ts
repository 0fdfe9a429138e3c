import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { BundleError, bundleJob, type Bundle } from '@millrace/launcher';
import { ErrorReply, Submission, Submitted } from '@millrace/protocol';
import { describeLocation } from '../flink/jobs.ts';
import { Refusal } from '../http/errors.ts';
import type { Routes } from './lookup.ts';

export const submitRoute: Routes = (app, { cluster }, done) => {
  app.post(
    '/jobs',
    {
      schema: { body: Submission, response: { 202: Submitted, 400: ErrorReply } },
      preValidation: ({ body }, _reply, next) => next(refuseSql(body)),
    },
    async ({ body }, reply) => {
      const { name, args = [], parallelism } = body;
      const cwd = await folderHere(body.cwd);
      try {
        const { id } = cluster.start({ name, bundle: await bundleOf(body, cwd), cwd, args, parallelism });
        return reply.code(202).send({ jobid: id });
      } catch (error) {
        if (!(error instanceof BundleError)) throw error;
        const { message, location } = error;
        return reply
          .code(400)
          .send({ errors: [location ? `${describeLocation(location)}: ${message}` : message], location });
      }
    },
  );
  done();
};

function refuseSql(body: unknown): Refusal | undefined {
  const isSql = typeof body === 'object' && body !== null && 'sql' in body;
  return isSql ? new Refusal(400, '"sql" is not supported: send a TypeScript job as "source"') : undefined;
}

async function bundleOf({ source, bundle }: Submission, folder: string): Promise<Bundle> {
  if (source !== undefined && bundle !== undefined) throw new Refusal(400, 'Send "source" or "bundle", not both');
  if (source?.trim()) return bundleJob({ source, fileName: 'job.ts', folder });
  if (bundle?.trim()) return { code: bundle };
  throw new Refusal(400, 'The request has no job: send its TypeScript text as "source"');
}

/** The submitter's folder if this machine has it, else the server's. */
async function folderHere(cwd = '.'): Promise<string> {
  const found = await stat(cwd).catch(() => undefined);
  return resolve(found?.isDirectory() ? cwd : '.');
}
