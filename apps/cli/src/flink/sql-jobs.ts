import { FlinkCluster, type FlinkJob } from '@millrace/flink-runner';
import { CommandError, print, say } from '../output/result.ts';
import type { JobRunner, SqlOptions } from '../sql/runner.ts';
import { submitBundle } from './submit.ts';

/** Compiles here, and submits each job. Those that never end stay on the cluster. */
export function flinkJobs(options: SqlOptions & { readonly flink: string }): JobRunner {
  const cluster = new FlinkCluster(options.flink);
  let { fromSavepoint } = options;
  return {
    async run(job, bundle) {
      if (job.results) say("The rows go to the TaskManagers' standard output.");
      const submitting = submitBundle(bundle, { ...options, fromSavepoint, attach: job.isBounded }, 'sql');
      fromSavepoint = undefined;
      const { json, ...result } = await submitting;
      print({ json }, options);
      return result;
    },
    async manage(request) {
      if (request.kind === 'stop-job') {
        const path = `/jobs/${encodeURIComponent(request.id)}`;
        if (request.savepoint) throw new CommandError(`For a savepoint, run: flink stop ${request.id}`);
        await cluster.call('PATCH', `${path}?mode=cancel`);
      }
      const { jobs } = await cluster.call<{ jobs: FlinkJob[] }>('GET', '/jobs/overview');
      const chosen = jobs.filter(({ jid }) => jid.startsWith(request.id ?? ''));
      return [['job id', 'job name', 'status'], ...chosen.map(({ jid, name, state }) => [jid, name, state])];
    },
    interrupt: () => false,
    stopAll() {},
    finish: () => Promise.resolve({}),
  };
}
