import { join } from 'node:path';
import type { JobReply, JobRequest } from '@millrace/core';
import { isRemote } from '@millrace/files';
import { disposeSavepoint } from '@millrace/launcher';
import type { Triggered } from '@millrace/protocol';
import type { RouteShorthandOptions } from 'fastify';
import { operationStatus } from '../flink/operations.ts';
import { Refusal } from '../http/errors.ts';
import type { Cluster } from '../jobs/cluster.ts';
import type { Job } from '../jobs/job.ts';
import { Operations, type Operation } from '../jobs/operations.ts';
import { requireJob, type Routes } from './lookup.ts';
import { isLink, isWithin, savepointPlace } from './paths.ts';
import { serve } from './serve.ts';

const DISPOSAL = 'disposal';

/** Every field of the body may be left out, and so may the body. */
export const withOptionalBody: RouteShorthandOptions = {
  preValidation(request, _reply, next) {
    request.body ??= {};
    next();
  },
};

export const operationRoutes: Routes = (app, { cluster }, done) => {
  const checkpoints = new Operations<JobReply>();
  const savepoints = new Operations<JobReply>();
  const disposals = new Operations<void>();

  function trigger(job: Job, request: JobRequest, triggerId?: string | null): Triggered {
    const work = (): Promise<JobReply> => {
      const reply = cluster.request(job, request);
      if (!reply) throw new Refusal(409, `Job ${job.id} has already ended as ${job.state}`);
      return reply;
    };
    const operations = request.type === 'checkpoint' ? checkpoints : savepoints;
    return triggered(operations.start(job.id, work, triggerId ?? undefined));
  }

  function savepointsFolder(job: Job, given?: string | null): string {
    if (given) return savepointPlace(cluster.data, given);
    if (job.isWatched) throw new Refusal(400, '`millrace run` has no data folder: name one for the savepoint');
    return cluster.data.savepointsDir;
  }

  serve(
    app,
    'POST /jobs/:jobId/checkpoints',
    ({ params, body: { checkpointType, triggerId } }) => {
      if (checkpointType !== 'FULL')
        return trigger(requireJob(cluster, params.jobId), { type: 'checkpoint' }, triggerId);
      throw new Refusal(400, 'Checkpoints are incremental: take a savepoint for a full one');
    },
    withOptionalBody,
  );
  serve(app, 'GET /jobs/:jobId/checkpoints/:triggerId', ({ params: { jobId, triggerId } }) =>
    operationStatus(known(checkpoints, jobId, triggerId), ({ checkpointId }) => ({ checkpointId }), 'failureCause'),
  );

  serve(
    app,
    'POST /jobs/:jobId/savepoints',
    ({ params, body }) => {
      const job = requireJob(cluster, params.jobId);
      const type = body['cancel-job'] ? 'cancel-with-savepoint' : 'savepoint';
      return trigger(job, { type, directory: savepointsFolder(job, body['target-directory']) }, body.triggerId);
    },
    withOptionalBody,
  );
  serve(
    app,
    'POST /jobs/:jobId/stop',
    ({ params, body: { targetDirectory, drain, triggerId } }) => {
      const job = requireJob(cluster, params.jobId);
      const directory = savepointsFolder(job, targetDirectory);
      return trigger(job, { type: 'stop', directory, drain: drain ?? false }, triggerId);
    },
    withOptionalBody,
  );
  serve(app, 'GET /jobs/:jobId/savepoints/:triggerId', ({ params: { jobId, triggerId } }) =>
    operationStatus(known(savepoints, jobId, triggerId), ({ path }) => ({ location: path! })),
  );

  serve(
    app,
    'POST /savepoint-disposal',
    ({ body }) => triggered(disposals.start(DISPOSAL, () => dispose(cluster, body['savepoint-path']))),
    withOptionalBody,
  );
  serve(app, 'GET /savepoint-disposal/:triggerId', ({ params }) =>
    operationStatus(known(disposals, DISPOSAL, params.triggerId), () => ({})),
  );
  done();
};

/** Outside its data folder, the server deletes only those that it took. */
async function dispose(cluster: Cluster, given: string): Promise<void> {
  const { data, history, liveJobs } = cluster;
  const path = savepointPlace(data, given);
  if (!isRemote(path) && [path, join(path, 'state')].some(isLink)) {
    throw new Error(`Nothing was deleted: ${path} is or holds a symbolic link, so it is not a savepoint`);
  }
  const takers = history.takersOf(path).flatMap((id) => cluster.find(id) ?? []);
  if (takers.length === 0 && !isWithin(path, data.path)) {
    throw new Error(
      `Nothing was deleted: ${path} is not a savepoint that this server took, and is outside its data folder`,
    );
  }
  const user = liveJobs.find((job) => job.needsSavepoint(path));
  if (user) throw new Error(`Job ${user.id} needs ${path} to recover, until it has completed a checkpoint`);
  await disposeSavepoint(path);
  for (const job of new Set([...takers, ...liveJobs].filter(({ id }) => cluster.find(id)))) {
    job.noteDisposal(path);
    history.noteChange(job);
  }
}

function triggered(triggerId: string | undefined): Triggered {
  if (triggerId === undefined) throw new Refusal(429, 'Too many such requests are in progress: try again later');
  return { 'request-id': triggerId };
}

export function known<Result>(operations: Operations<Result>, scope: string, triggerId: string): Operation<Result> {
  const operation = operations.find(scope, triggerId);
  if (!operation) throw new Refusal(404, `Trigger id ${triggerId} not found`);
  return operation;
}
