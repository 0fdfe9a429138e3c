import { resolve } from 'node:path';
import { userSources } from '@millrace/launcher';
import type { Api, ReplyOf } from '@millrace/protocol';
import { CodeRefusal } from '../http/code-refusal.ts';
import { Refusal } from '../http/errors.ts';
import type { Job } from '../jobs/job.ts';
import { currentOf } from '../jobs/versions.ts';
import { SCRIPT_FILE } from '../sql/sql.ts';
import { PROGRAM_FILE } from '../sql/submission.ts';
import { loadCode, type StoredCode, type Version } from '../storage/job-record.ts';
import { requireJob, type Routes } from './lookup.ts';
import { serve } from './serve.ts';
import { bundleOf, takingCode, whileWaiting } from './submission.ts';
import { previewJob } from './submit.ts';

export const codeRoutes: Routes = (app, { cluster }, done) => {
  serve(app, 'POST /code/check', ({ body: { source, jobId } }) =>
    checkCode(source, jobId === undefined ? resolve() : requireJob(cluster, jobId).spec.cwd),
  );
  serve(app, 'POST /code/plan', ({ body }, reply) => previewJob(cluster, body, whileWaiting(reply)), takingCode);
  serve(app, 'GET /jobs/:jobId/code', async ({ params, query }) => {
    const job = requireJob(cluster, params.jobId);
    const { versions } = job.record;
    const wanted = query.version ?? currentOf(versions).version;
    const version = versions.find((one) => one.version === wanted);
    if (!version) throw new Refusal(404, `Job ${job.id} has no version ${wanted}`);
    const bundle = await keptCode(job, version);
    const sources = bundle ? sourcesOf(bundle) : [];
    const isOneText =
      sources.length === 1 && Object.keys(bundle?.files ?? {}).length === 0 && !bundle?.sql?.hidesSecrets;
    const { args, restoreFrom = [] } = version.spec;
    return {
      version: wanted,
      args: [...args],
      startedFrom: [...restoreFrom],
      sources,
      isOneText,
      sqlPlan: bundle?.sql?.plan,
    };
  });
  done();
};

export async function checkCode(source: string, folder: string): Promise<ReplyOf<Api['POST /code/check']>> {
  try {
    await bundleOf({ source }, folder);
    return { problem: null };
  } catch (error) {
    if (!(error instanceof CodeRefusal)) throw error;
    return { problem: { message: error.message, location: error.location } };
  }
}

function sourcesOf(code: StoredCode): { file: string; text: string }[] {
  const files = userSources(code);
  if (!code.sql) return files;
  return [{ file: SCRIPT_FILE, text: code.sql.script }, ...files.filter(({ file }) => file !== PROGRAM_FILE)];
}

/** That of a failed version is deleted, and a job of `millrace run` has none here. */
async function keptCode({ folder }: Job, { code }: Version): Promise<StoredCode | undefined> {
  if (code === '') return undefined;
  return loadCode(folder.path, code).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
    return undefined;
  });
}
