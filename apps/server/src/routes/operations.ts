import { sep } from 'node:path';
import type { JobReply, JobRequest } from '@millrace/core';
import { disposeSavepoint } from '@millrace/launcher';
import {
  CheckpointRequest,
  DisposalRequest,
  OperationStatus,
  SavepointRequest,
  StopRequest,
  Triggered,
} from '@millrace/protocol';
import type { FastifyRequest } from 'fastify';
import { Type } from 'typebox';
import { operationStatus } from '../flink/operations.ts';
import { Refusal } from '../http/errors.ts';
import type { Job } from '../jobs/job.ts';
import { Operations, type Operation } from '../jobs/operations.ts';
import { jobParams as params, requireJob, type Routes } from './lookup.ts';
import { localPath } from './paths.ts';

const DISPOSAL = '/savepoint-disposal';
const triggerParams = Type.Object({ triggerId: Type.String() });
const polling = { params: triggerParams, response: { 200: OperationStatus } };
const jobPolling = { ...polling, params: Type.Object({ ...params.properties, ...triggerParams.properties }) };
const accepting = { params, response: { 202: Triggered } };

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
    const { jobsDir, savepointsDir } = cluster.data;
    if (!given && job.isWatched)
      throw new Refusal(400, '`millrace run` has no data folder: name one for the savepoint');
    const folder = given ? localPath(given) : savepointsDir;
    if (!(folder + sep).startsWith(jobsDir + sep)) return folder;
    throw new Refusal(400, `A savepoint cannot go into ${jobsDir}, where old files are deleted: choose another folder`);
  }

  // Every field of these bodies may be left out, and so may the body.
  app.addHook('preValidation', (request: FastifyRequest, _reply, next) => {
    request.body ??= {};
    next();
  });

  app.post(
    '/jobs/:jobId/checkpoints',
    { schema: { ...accepting, body: CheckpointRequest } },
    async (request, reply) => {
      const { checkpointType, triggerId } = request.body;
      if (checkpointType === 'FULL')
        throw new Refusal(400, 'Checkpoints are incremental: take a savepoint for a full one');
      return reply
        .code(202)
        .send(trigger(requireJob(cluster, request.params.jobId), { type: 'checkpoint' }, triggerId));
    },
  );
  app.get('/jobs/:jobId/checkpoints/:triggerId', { schema: jobPolling }, ({ params: { jobId, triggerId } }) =>
    operationStatus(known(checkpoints, jobId, triggerId), ({ checkpointId }) => ({ checkpointId }), 'failureCause'),
  );

  app.post('/jobs/:jobId/savepoints', { schema: { ...accepting, body: SavepointRequest } }, async (request, reply) => {
    const { body } = request;
    const job = requireJob(cluster, request.params.jobId);
    const type = body['cancel-job'] ? 'cancel-with-savepoint' : 'savepoint';
    const directory = savepointsFolder(job, body['target-directory']);
    return reply.code(202).send(trigger(job, { type, directory }, body.triggerId));
  });
  app.post('/jobs/:jobId/stop', { schema: { ...accepting, body: StopRequest } }, async (request, reply) => {
    const { targetDirectory, drain, triggerId } = request.body;
    const job = requireJob(cluster, request.params.jobId);
    const directory = savepointsFolder(job, targetDirectory);
    return reply.code(202).send(trigger(job, { type: 'stop', directory, drain: drain ?? false }, triggerId));
  });
  app.get('/jobs/:jobId/savepoints/:triggerId', { schema: jobPolling }, ({ params: { jobId, triggerId } }) =>
    operationStatus(known(savepoints, jobId, triggerId), ({ path }) => ({ location: path! })),
  );

  app.post(DISPOSAL, { schema: { body: DisposalRequest, response: { 200: Triggered } } }, ({ body }) => {
    const path = localPath(body['savepoint-path']);
    const dispose = async (): Promise<void> => {
      const user = cluster.jobs.find((job) => job.needsSavepoint(path));
      if (user) throw new Error(`Job ${user.id} needs ${path} to recover, until it has completed a checkpoint`);
      await disposeSavepoint(path);
      for (const job of cluster.jobs) job.noteDisposal(path);
    };
    return triggered(disposals.start(DISPOSAL, dispose));
  });
  app.get(`${DISPOSAL}/:triggerId`, { schema: polling }, (request) =>
    operationStatus(known(disposals, DISPOSAL, request.params.triggerId), () => ({})),
  );
  done();
};

function triggered(triggerId: string | undefined): Triggered {
  if (triggerId === undefined) throw new Refusal(429, 'Too many such requests are in progress: try again later');
  return { 'request-id': triggerId };
}

function known<Result>(operations: Operations<Result>, scope: string, triggerId: string): Operation<Result> {
  const operation = operations.find(scope, triggerId);
  if (!operation) throw new Refusal(404, `Trigger id ${triggerId} not found`);
  return operation;
}
