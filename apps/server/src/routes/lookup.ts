import type { FastifyPluginCallbackTypebox } from '@fastify/type-provider-typebox';
import { Type } from 'typebox';
import { Refusal } from '../http/errors.ts';
import type { Cluster } from '../jobs/cluster.ts';
import type { Job } from '../jobs/job.ts';

export type Routes<Extra = unknown> = FastifyPluginCallbackTypebox<{ cluster: Cluster } & Extra>;

export const jobParams = Type.Object({ jobId: Type.String() });

export function requireJob(cluster: Cluster, jobId: string): Job {
  const job = cluster.find(jobId);
  if (!job) throw new Refusal(404, `Job ${jobId} not found`);
  return job;
}
