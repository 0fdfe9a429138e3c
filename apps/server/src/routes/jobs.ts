import { Readable } from 'node:stream';
import { JobDetails, JobExceptions, JobList, JobPlan, JobsOverview, JobStatusReply } from '@millrace/protocol';
import type { FastifyReply } from 'fastify';
import { Type } from 'typebox';
import { jobDetails, jobExceptions, jobPlan, jobsOverview } from '../flink/jobs.ts';
import { Refusal } from '../http/errors.ts';
import type { Job } from '../jobs/job.ts';
import { readDroppedRecords } from '../storage/job-folder.ts';
import { jobParams as params, requireJob, type Routes } from './lookup.ts';

export const jobRoutes: Routes = (app, { cluster }, done) => {
  const jobOf = (request: { params: { jobId: string } }): Job => requireJob(cluster, request.params.jobId);

  app.get('/jobs', { schema: { response: { 200: JobList } } }, () => ({
    jobs: cluster.jobs.map(({ id, state }) => ({ id, status: state })),
  }));
  app.get('/jobs/overview', { schema: { response: { 200: JobsOverview } } }, () => jobsOverview(cluster.jobs));
  app.get('/jobs/:jobId', { schema: { params, response: { 200: JobDetails } } }, (request) =>
    jobDetails(jobOf(request)),
  );
  app.get('/jobs/:jobId/status', { schema: { params, response: { 200: JobStatusReply } } }, (request) => ({
    status: jobOf(request).state,
  }));
  app.get('/jobs/:jobId/plan', { schema: { params, response: { 200: JobPlan } } }, (request) => ({
    plan: jobPlan(jobOf(request)),
  }));
  app.get('/jobs/:jobId/exceptions', { schema: { params, response: { 200: JobExceptions } } }, (request) =>
    jobExceptions(jobOf(request), cluster.id),
  );

  for (const stream of ['stdout', 'stderr'] as const) {
    app.get(`/jobs/:jobId/${stream}`, { schema: { params } }, (request, reply) =>
      sendStream(reply, 'text/plain', jobOf(request).folder.output[stream].read()),
    );
  }
  app.get('/jobs/:jobId/dropped', { schema: { params } }, (request, reply) => {
    const { isWatched, folder } = jobOf(request);
    if (isWatched) throw new Refusal(404, 'This job belongs to `millrace run`, which keeps its dropped records');
    return sendStream(reply, 'application/x-ndjson', readDroppedRecords(folder.droppedRecordsDir));
  });

  const querystring = Type.Object({ mode: Type.Optional(Type.String()) });
  app.patch('/jobs/:jobId', { schema: { params, querystring } }, async (request, reply) => {
    const job = jobOf(request);
    const { mode = 'cancel' } = request.query;
    if (mode.toLowerCase() !== 'cancel') throw new Refusal(400, `The mode "${mode}" is not supported: use "cancel"`);
    if (job.state === 'FINISHED' || job.state === 'FAILED') {
      throw new Refusal(409, `Job ${job.id} cannot be cancelled: it has already ended as ${job.state}`);
    }
    await cluster.cancel(job);
    return reply.code(202).send({});
  });
  done();
};

function sendStream(reply: FastifyReply, type: string, chunks: AsyncIterable<Buffer>): FastifyReply {
  // For HEAD, Fastify would read the whole stream to discard it.
  const body = Readable.from(reply.request.method === 'HEAD' ? [] : chunks, { objectMode: false });
  return reply.type(`${type}; charset=utf-8`).send(body);
}
