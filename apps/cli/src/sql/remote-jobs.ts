import { verdictOn } from '../commands/submit.ts';
import { badUsage, CommandError, print } from '../output/result.ts';
import { jobPage, withJob, withServer } from '../remote.ts';
import { awaitFinish } from '../waiting.ts';
import type { JobRunner, SqlOptions } from './runner.ts';

/** Compiles here, and submits each job. Those that never end stay on the server. */
export function remoteJobs(options: SqlOptions): JobRunner {
  const { parallelism, checkpointInterval, stateBackend, allowNonRestoredState, checkpointDir } = options;
  if (checkpointDir !== undefined)
    throw badUsage('A server keeps the checkpoints itself, so --checkpoint-dir cannot go with --server');
  let savepointPath = options.fromSavepoint;
  return {
    run: (job, { code: bundle, files }) =>
      withServer(options, async (remote) => {
        const settings = { parallelism, checkpointInterval, stateBackend, allowNonRestoredState, savepointPath };
        savepointPath = undefined;
        const body = { bundle, files, ...settings, cwd: process.cwd(), allowDuplicateName: job.results !== undefined };
        const { jobid: jobId } = (await remote.client.call('POST /jobs', { body })) as { jobid: string };
        const rows = job.results ? `\nFor its rows: millrace logs ${jobId}` : '';
        print({ text: jobId, json: { jobId }, note: `Dashboard: ${jobPage(remote.url, jobId)}${rows}` }, options);
        return job.isBounded ? verdictOn(await awaitFinish({ ...remote, jobId })) : {};
      }),
    async manage(request) {
      if (request.kind === 'stop-job' && request.savepoint)
        throw new CommandError(`For a savepoint, run: millrace stop ${request.id}`);
      const rows = [['job id', 'job name', 'status']];
      if (request.kind === 'stop-job') {
        await withJob(
          request.id,
          options,
          async ({ client, jobId }) => (await client.call('PATCH /jobs/:jobId', { params: { jobId } }), {}),
        );
      }
      await withServer(options, async ({ client }) => {
        const { jobs } = await client.call('GET /jobs/overview');
        rows.push(
          ...jobs
            .filter(({ jid }) => jid.startsWith(request.id ?? ''))
            .map(({ jid, name, state }) => [jid, name, state]),
        );
        return {};
      });
      return rows;
    },
    interrupt: () => false,
    stopAll() {},
    finish: () => Promise.resolve({}),
  };
}
