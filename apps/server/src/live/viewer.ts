import { isDeepStrictEqual } from 'node:util';
import { ClientMessage, type JobSummary, type JobView, type ServerMessage, type Slots } from '@millrace/protocol';
import { Check } from 'typebox/value';
import { checkpointConfig, checkpointStatistics } from '../flink/checkpoints.ts';
import type { Cluster } from '../jobs/cluster.ts';
import type { Job } from '../jobs/job.ts';
import { followOutput, type OutputFeed } from './output-feed.ts';

const PENDING_ERRORS = 16;

interface Subscription {
  readonly job: Job;
  readonly stdout: OutputFeed;
  readonly stderr: OutputFeed;
  sent?: JobView;
  checkpointsRevision?: number;
}

/**
 * What one client has been told. Nothing is queued for it: each message is made when it can be sent, from the
 * difference between that and the present, which is how a slow client skips forward.
 */
export class Viewer {
  readonly #cluster: Cluster;
  readonly #subscriptions = new Map<string, Subscription>();
  readonly #errors: ServerMessage[] = [];
  #sent: { readonly slots: Slots; readonly jobs: ReadonlyMap<string, JobSummary> } | undefined;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  receive(text: string): void {
    const message = parse(text);
    if (!message) return this.#refuse('Expected JSON with a "type" of "subscribe" or "unsubscribe", and a "jobId"');
    const { type, jobId } = message;
    this.#subscriptions.delete(jobId);
    if (type === 'unsubscribe') return;
    const job = this.#cluster.find(jobId);
    if (!job) return this.#refuse(`Job ${jobId} not found`, jobId);
    const { stdout, stderr } = job.folder.output;
    this.#subscriptions.set(jobId, { job, stdout: followOutput(stdout), stderr: followOutput(stderr) });
  }

  /** The messages that bring the client up to date. */
  async *catchUp(): AsyncGenerator<ServerMessage> {
    yield* this.#overview();
    yield* this.#errors.splice(0);
    for (const [jobId, subscription] of [...this.#subscriptions]) {
      for await (const message of news(subscription, this.#cluster)) {
        if (this.#subscriptions.get(jobId) !== subscription) break;
        yield message;
      }
      if (!this.#cluster.find(jobId)) this.#subscriptions.delete(jobId);
    }
  }

  *#overview(): Generator<ServerMessage> {
    const { slots } = this.#cluster;
    const jobs = this.#cluster.jobs.map(({ summary }) => summary);
    const before = this.#sent;
    this.#sent = { slots, jobs: new Map(jobs.map((job) => [job.id, job])) };
    if (!before) {
      yield { type: 'overview', slots, jobs };
      return;
    }
    const changed = jobs.filter((job) => before.jobs.get(job.id) !== job);
    const removed = [...before.jobs.keys()].filter((id) => !this.#cluster.find(id));
    if (changed.length + removed.length === 0 && isDeepStrictEqual(slots, before.slots)) return;
    yield { type: 'changes', slots, jobs: changed, removed };
  }

  #refuse(message: string, jobId?: string): void {
    if (this.#errors.length < PENDING_ERRORS) this.#errors.push({ type: 'error', message, jobId });
  }
}

async function* news(subscription: Subscription, cluster: Cluster): AsyncGenerator<ServerMessage> {
  const { id: jobId, view, checkpoints } = subscription.job;
  const changed = view !== subscription.sent;
  const isFirst = subscription.sent === undefined;
  subscription.sent = view;
  if (isFirst) yield { type: 'job', job: view };
  for (const stream of ['stdout', 'stderr'] as const) {
    // A job that is no longer kept has no files either.
    const output = cluster.find(jobId) && (await subscription[stream]());
    if (output) yield { type: 'output', jobId, stream, ...output };
  }
  if (checkpoints.revision !== subscription.checkpointsRevision) {
    subscription.checkpointsRevision = checkpoints.revision;
    const config = checkpointConfig(checkpoints.recovery);
    yield { type: 'checkpoints', jobId, config, statistics: checkpointStatistics(checkpoints) };
  }
  // After the output, so that a client that sees the job end has all of it.
  if (changed && !isFirst) yield { type: 'job', job: view };
}

function parse(text: string): ClientMessage | undefined {
  try {
    const message: unknown = JSON.parse(text);
    return Check(ClientMessage, message) ? message : undefined;
  } catch {
    return undefined;
  }
}
