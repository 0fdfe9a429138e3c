import type { Bundle } from '@millrace/launcher';
import { hasEnded, type Preview, type Submission, type Submitted } from '@millrace/protocol';
import { jobPlan } from '../flink/plan.ts';
import { Refusal } from '../http/errors.ts';
import { DEFAULT_NAME } from '../jobs/admissions.ts';
import { rehearseUpgrade } from '../jobs/change-check.ts';
import { upgradePlan, type Planner } from '../jobs/change-plans.ts';
import { hasRunToItsEnd } from '../jobs/change-rules.ts';
import { isCurrent } from '../jobs/changes.ts';
import type { Cluster } from '../jobs/cluster.ts';
import type { Rehearsal } from '../jobs/dry-runs.ts';
import { newId } from '../jobs/ids.ts';
import type { Job } from '../jobs/job.ts';
import { type ScriptOptions, withSqlCompiled } from '../sql/submission.ts';
import type { JobSpec } from '../storage/job-record.ts';
import type { Routes } from './lookup.ts';
import { serve } from './serve.ts';
import { bundleOf, requireSavepoints, settingsOf, specOf, takingCode } from './submission.ts';
import { timeoutOf, unlessFailed, whileWaiting } from './submission.ts';

interface Prepared {
  readonly spec: JobSpec;
  readonly bundle: Bundle;
  readonly name: string | undefined;
  /** With `upgrade`. */
  readonly planner?: Planner;
}

type SubmitOptions = ScriptOptions & { readonly id?: string };

export const submitRoute: Routes = (app, { cluster }, done) => {
  serve(
    app,
    'POST /jobs',
    async ({ body }, reply) => {
      const signal = whileWaiting(reply);
      if (body.dryRun) return dryRunJob(cluster, body, signal);
      const submitted = await submitJob(cluster, body, { signal });
      return reply.code(202).send(submitted);
    },
    takingCode,
  );
  done();
};

export function submitJob(cluster: Cluster, submission: Submission, options: SubmitOptions = {}): Promise<Submitted> {
  return withSqlCompiled(cluster.sql, submission, options, (compiled) => submitCompiled(cluster, compiled, options));
}

async function submitCompiled(
  cluster: Cluster,
  submission: Submission,
  { id, signal }: SubmitOptions,
): Promise<Submitted> {
  const { spec, bundle, name, planner } = await prepare(cluster, submission, signal);
  if (name !== undefined) await cluster.admissions.arrivals.ofNameless();
  // An upgrade ignores the savepoint, which may be long gone.
  if (!planner || !upgradeTarget(cluster, name!, planner)) await requireSavepoints(spec);

  // Nothing is awaited from the look-up until the job is listed or its change begun, so repeats cannot interleave.
  const job = planner && upgradeTarget(cluster, name!, planner);
  if (!job) {
    const { allowDuplicateName } = submission;
    const jobid = await cluster.admissions.submit(spec, bundle, { id, name, allowDuplicateName });
    return { jobid, outcome: planner && 'submitted' };
  }
  if (hasRunToItsEnd(job) || cluster.changes.runsAlready(job, planner)) return { jobid: job.id, outcome: 'unchanged' };
  const triggerId = cluster.changes.start(job, planner, { timeoutMs: timeoutOf(submission) });
  return { jobid: job.id, outcome: 'upgrading', 'request-id': triggerId };
}

async function dryRunJob(cluster: Cluster, submission: Submission, signal?: AbortSignal): Promise<Rehearsal> {
  const { spec, bundle, name, planner } = await withSqlCompiled(
    cluster.sql,
    { ...submission, dryRun: true },
    { signal },
    (compiled) => prepare(cluster, compiled, signal),
  );
  const job = planner && upgradeTarget(cluster, name!, planner);
  if (job && !hasRunToItsEnd(job)) return unlessFailed(await rehearseUpgrade(cluster, job, planner, signal));
  await requireSavepoints(spec);
  return unlessFailed(await cluster.dryRuns.run(spec, bundle, { signal }));
}

export async function previewJob(
  cluster: Cluster,
  submission: Submission,
  signal: AbortSignal,
  id = newId(),
): Promise<Preview> {
  const { graph, report, refusal } = await dryRunJob(cluster, submission, signal);
  const plan = jobPlan({ id, name: submission.name ?? graph.name, vertices: graph.vertices });
  return { plan, report, refusal };
}

async function prepare(cluster: Cluster, submission: Submission, signal?: AbortSignal): Promise<Prepared> {
  const settings = await settingsOf(submission);
  const spec = specOf(submission, settings);
  const bundle = await bundleOf(submission, spec.cwd);
  cluster.requireOpen();
  if (!submission.upgrade) return { spec, bundle, name: spec.name };
  if (submission.allowDuplicateName) throw new Refusal(400, 'Send "upgrade" or "allowDuplicateName", not both');
  const stateless = { ...spec, restoreFrom: undefined };
  const name = spec.name ?? unlessFailed(await cluster.dryRuns.run(stateless, bundle, { signal })).graph.name;
  if (name === DEFAULT_NAME) {
    throw new Refusal(
      400,
      `An upgrade finds its job by name, and "${name}" is that of all unnamed jobs. Give a name, or pass one to env.execute()`,
    );
  }
  return { spec, bundle, name, planner: upgradePlan({ ...settings, name: spec.name }, bundle) };
}

/** The running job of that name, or else the last to have ended, unless that has finished and this is other work. */
function upgradeTarget(cluster: Cluster, name: string, planner: Planner): Job | undefined {
  const named = cluster.jobs.filter((job) => job.name === name && !job.isWatched);
  const live = named.filter((job) => !hasEnded(job.state));
  if (live.length > 1) {
    throw new Refusal(409, `${live.length} jobs are running as ${JSON.stringify(name)}. Upgrade one by its id`);
  }
  const job = live[0] ?? named.sort((a, b) => a.summary.endTime! - b.summary.endTime!).at(-1);
  return job && hasRunToItsEnd(job) && !isCurrent(job, planner) ? undefined : job;
}
