import type { Triggered } from '@millrace/protocol';
import { operationStatus } from '../flink/operations.ts';
import { Refusal } from '../http/errors.ts';
import { rehearseUpgrade } from '../jobs/change-check.ts';
import {
  rescalePlan,
  restartPlan,
  restorePlan,
  rollbackPlan,
  upgradePlan,
  type Planner,
} from '../jobs/change-plans.ts';
import type { Cluster } from '../jobs/cluster.ts';
import type { Job } from '../jobs/job.ts';
import { withSqlCompiled } from '../sql/submission.ts';
import { requireJob, type Routes } from './lookup.ts';
import { known, withOptionalBody } from './operations.ts';
import { wholePath } from './paths.ts';
import { serve } from './serve.ts';
import { bundleOf, requireSavepoints, settingsOf, takingCode } from './submission.ts';
import { timeoutOf, unlessFailed, whileWaiting } from './submission.ts';

interface ChangeRequest {
  readonly params: { readonly jobId: string };
  readonly body: { readonly timeout?: number | string; readonly triggerId?: string };
}

export const lifecycleRoutes: Routes = (app, { cluster }, done) => {
  function change({ params, body }: ChangeRequest, planner: Planner): Triggered {
    const options = { timeoutMs: timeoutOf(body), triggerId: body.triggerId };
    return { 'request-id': cluster.changes.start(requireJob(cluster, params.jobId), planner, options) };
  }

  serve(app, 'POST /jobs/:jobId/rescale', (request) => change(request, rescalePlan(request.body.parallelism)));
  serve(
    app,
    'POST /jobs/:jobId/restart',
    async (request) => {
      const { savepointPath, allowNonRestoredState } = request.body;
      if (savepointPath === undefined) {
        if (allowNonRestoredState) throw new Refusal(400, 'State can be dropped only in a restart from a savepoint');
        return change(request, restartPlan);
      }
      const savepoint = wholePath(savepointPath, requireJob(cluster, request.params.jobId).spec.cwd);
      await requireSavepoints({ restoreFrom: [savepoint] });
      return change(request, restorePlan(savepoint, allowNonRestoredState));
    },
    withOptionalBody,
  );
  serve(app, 'POST /jobs/:jobId/rollback', (request) => change(request, rollbackPlan(request.body)), withOptionalBody);
  serve(
    app,
    'POST /jobs/:jobId/upgrade',
    async (request, reply) => {
      const job = requireJob(cluster, request.params.jobId);
      const settings = await settingsOf(request.body);
      const [folder, signal] = [settings.cwd ?? job.spec.cwd, whileWaiting(reply)];
      const outcome = await withSqlCompiled(cluster.sql, request.body, { folder, signal }, async (code) => {
        const planner = upgradePlan(settings, await bundleOf(code, folder));
        if (!code.dryRun) return change(request, planner);
        return unlessFailed(await rehearseUpgrade(cluster, job, planner, signal));
      });
      return reply.code(request.body.dryRun ? 200 : 202).send(outcome);
    },
    takingCode,
  );
  serve(app, 'GET /jobs/:jobId/changes', ({ params }) => cluster.changes.describe(requireJob(cluster, params.jobId)));
  serve(app, 'GET /jobs/:jobId/changes/:triggerId', ({ params: { jobId, triggerId } }) => {
    const operation = known(cluster.changes.operations, jobId, triggerId);
    const status = operationStatus(operation, (result) => result);
    return operation.state === 'pending'
      ? { ...status, step: cluster.changes.stepOf(requireJob(cluster, jobId)) }
      : status;
  });
  done();
};

/** Gives the trigger id. */
export function rescaleJob(cluster: Cluster, job: Job, { parallelism }: { parallelism: number }): string {
  return cluster.changes.start(job, rescalePlan(parallelism));
}
