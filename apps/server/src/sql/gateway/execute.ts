// Carries out what the compiler made of a statement.

import { describeFailure } from '@millrace/core';
import type { JobOutcome } from '@millrace/launcher';
import type { Executed, Program } from '@millrace/sql/host';
import { Refusal } from '../../http/errors.ts';
import type { Cluster } from '../../jobs/cluster.ts';
import type { Job } from '../../jobs/job.ts';
import { requireJob } from '../../routes/lookup.ts';
import { codeOfProgram } from '../submission.ts';
import type { Operation } from './operation.ts';
import { OK, type Rows, rowsOf, textHeading } from './results.ts';

type Of<Kind> = Executed & { readonly kind: Kind };

export async function execute(cluster: Cluster, executed: Executed, operation: Operation): Promise<Rows> {
  switch (executed.kind) {
    case 'done':
      return OK;
    case 'rows':
      return rowsOf({ ...executed.heading, isText: executed.isText }, executed.rows);
    case 'describe-jobs':
      return describeJobs(executed.id === undefined ? cluster.jobs : [requireJob(cluster, executed.id)]);
    case 'stop-job':
      return stopJob(cluster, executed);
    case 'insert': {
      const { id } = await submit(cluster, executed.program);
      return rowsOf({ ...textHeading('job id'), jobID: id, isBounded: executed.isBounded }, [[id]]);
    }
    case 'query':
      return startQuery(cluster, executed, operation);
  }
}

async function submit(cluster: Cluster, program: Program, query?: Operation): Promise<Job> {
  const spec = { name: program.name, cwd: process.cwd(), args: [], isQuery: query && true };
  const options = { allowDuplicateName: true, diversion: query?.changes };
  return requireJob(cluster, await cluster.admissions.submit(spec, await codeOfProgram(program, spec.cwd), options));
}

async function startQuery(cluster: Cluster, query: Of<'query'>, operation: Operation): Promise<Rows> {
  const { program, heading, isUpdating, isBounded } = query;
  const job = await submit(cluster, program, operation);
  // No process starts and ends in the time that it takes to store its job, unless it cannot start at all.
  const outcome = cluster.runOf(job)?.outcome;
  if (!outcome) throw new Refusal(503, `The query's job ${job.id} could not be started`);
  const cancel = (): void => void cluster.cancel(job);
  if (operation.signal.aborted) cancel();
  else operation.signal.addEventListener('abort', cancel);
  void outcome.then((ended) => conclude(operation, job, ended));
  return { description: { ...heading, isUpdating, isBounded, isQueryResult: true, jobID: job.id }, lines: [] };
}

/** Only a query that gave all of its changes may end as if it had. */
function conclude(operation: Operation, job: Job, outcome: JobOutcome): void {
  const isWhole = outcome.state === 'FINISHED' && outcome.savepoint === undefined && !operation.changes.cut;
  if (isWhole) operation.end(job.view.dropped);
  else if (outcome.state === 'FAILED') operation.fail(new Refusal(400, describeFailure(outcome.failure)));
  else operation.fail(new Refusal(409, "The query's job was stopped before its end"), 'CANCELED');
}

function describeJobs(jobs: readonly Job[]): Rows {
  const { columns, types } = textHeading('job id', 'job name', 'status');
  const logicalType = { type: 'TIMESTAMP_WITH_LOCAL_TIME_ZONE', nullable: true, precision: 3 };
  return rowsOf(
    {
      columns: [...columns, { name: 'start time', logicalType, comment: null }],
      types: [...types, 'TIMESTAMP_LTZ(3)'],
    },
    jobs.map(({ summary: { id, name, state, startTime } }) => [id, name, state, new Date(startTime).toISOString()]),
  );
}

async function stopJob(cluster: Cluster, { id, savepoint, drain }: Of<'stop-job'>): Promise<Rows> {
  const job = requireJob(cluster, id);
  const run = cluster.runOf(job);
  if (!run) throw new Refusal(409, `Job ${id} has already ended as ${job.state}`);
  if (!savepoint) return cluster.cancel(job).then(() => OK);
  const { path } = await run.request({ type: 'stop', directory: cluster.data.savepointsDir, drain });
  return rowsOf(textHeading('savepoint path'), [[path!]]);
}
