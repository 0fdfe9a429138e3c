import type { OutputStream } from '@millrace/protocol';
import type { Cluster } from '../jobs/cluster.ts';
import type { EdgeSampler } from './edge-sampler.ts';
import type { Feed } from './feed.ts';
import { FollowedLogs } from './followed-logs.ts';
import { Frame } from './frame.ts';
import type { JobMoment } from './job-moment.ts';
import { EXPECTED, parseMessage } from './messages.ts';
import type { Outlet } from './outlet.ts';
import type { Overview } from './overview.ts';
import type { Rights, Round } from './round.ts';

const PENDING_ERRORS = 16;
const MAX_SUBSCRIPTIONS = 256;
const MAX_SAMPLINGS = 16;
const MAX_WATCHES = 256;
const STREAMS = ['stdout', 'stderr'] as const;

interface Subscription {
  readonly view: 'view' | 'viewWithoutSubtasks';
  readonly offsets: Record<OutputStream, number>;
  readonly sent: Partial<Record<Subscription['view'] | 'checkpoints' | 'diagnoses', Frame>>;
}

interface Sampling {
  readonly jobId: string;
  readonly edgeId: string;
  sampler?: EdgeSampler;
  sent?: Frame;
}

interface Watch {
  feed?: Feed;
  sent?: Frame;
}

/**
 * What one client has been told. Nothing is queued for it: when it can take more, it gets the difference between that
 * and the present, which is how a slow client skips forward.
 */
export class Viewer {
  readonly #cluster: Cluster;
  readonly #outlet: Outlet;
  readonly #rights: Rights;
  readonly #subscriptions = new Map<string, Subscription>();
  readonly #samplings = new Map<string, Sampling>();
  /** By path. */
  readonly #watches = new Map<string, Watch>();
  readonly #logs: FollowedLogs;
  readonly #errors: Frame[] = [];
  #overview: Overview | undefined;

  constructor(cluster: Cluster, outlet: Outlet, rights: Rights) {
    this.#cluster = cluster;
    this.#outlet = outlet;
    this.#rights = rights;
    this.#logs = new FollowedLogs(cluster, rights.maySeeData);
  }

  receive(text: string): void {
    const message = parseMessage(text);
    if (!message) return this.#refuse(EXPECTED);
    switch (message.type) {
      case 'subscribe':
      case 'unsubscribe':
        this.#subscriptions.delete(message.jobId);
        if (message.type === 'subscribe') this.#subscribe(message.jobId, message.subtasks ?? true);
        break;
      case 'sample':
      case 'unsample': {
        const { jobId, edgeId } = message;
        this.#samplings.delete(`${jobId} ${edgeId}`);
        if (message.type === 'sample') this.#sample(jobId, edgeId);
        break;
      }
      case 'watch':
      case 'unwatch':
        this.#watches.delete(message.path);
        if (message.type === 'watch') this.#watch(message.path);
        break;
      case 'follow':
      case 'unfollow': {
        this.#logs.remove(message.name);
        const refusal = message.type === 'follow' && this.#logs.add(message);
        if (refusal) this.#refuse(refusal);
        break;
      }
    }
  }

  #subscribe(jobId: string, withSubtasks: boolean): void {
    if (this.#subscriptions.size >= MAX_SUBSCRIPTIONS)
      return this.#refuse(`A connection may subscribe to ${MAX_SUBSCRIPTIONS} jobs`);
    const view = withSubtasks ? 'view' : 'viewWithoutSubtasks';
    if (this.#exists(jobId)) this.#subscriptions.set(jobId, { view, offsets: { stdout: 0, stderr: 0 }, sent: {} });
  }

  #sample(jobId: string, edgeId: string): void {
    if (!this.#rights.maySeeData) return this.#refuse('This token is read-only, and may not see records');
    if (this.#samplings.size >= MAX_SAMPLINGS) return this.#refuse(`A connection may sample ${MAX_SAMPLINGS} edges`);
    if (this.#exists(jobId)) this.#samplings.set(`${jobId} ${edgeId}`, { jobId, edgeId });
  }

  #watch(path: string): void {
    if (this.#watches.size >= MAX_WATCHES) return this.#refuse(`A connection may watch ${MAX_WATCHES} paths`);
    this.#watches.set(path, {});
  }

  /** A server that is closing answers no more requests. */
  unwatchAll(): void {
    this.#watches.clear();
  }

  /** One call must end before the next. A slow client's may outlast the round in which it began. */
  async catchUp(round: () => Round): Promise<void> {
    const before = this.#overview;
    this.#overview = round().overview;
    if (before !== this.#overview) await this.#send(this.#overview.since(before));
    for (const error of this.#errors.splice(0)) await this.#send(error);
    for (const [jobId, subscription] of [...this.#subscriptions]) {
      const job = this.#cluster.find(jobId);
      const moment = job && round().momentOf(job);
      if (!moment) this.#subscriptions.delete(jobId);
      else if (this.#hasNews(subscription, moment)) await this.#tell(subscription, moment);
    }
    for (const [key, sampling] of [...this.#samplings]) {
      const job = this.#cluster.find(sampling.jobId);
      if (!job) this.#samplings.delete(key);
      const frame = job && (sampling.sampler = round().samplerOf(job, sampling.edgeId, sampling.sampler)).latest();
      if (frame && frame !== sampling.sent) await this.#send((sampling.sent = frame));
    }
    for (const [path, watch] of this.#watches) {
      const frame = (watch.feed = round().feedOf(path, this.#rights, watch.feed)).latest();
      if (frame && frame !== watch.sent) await this.#send((watch.sent = frame));
    }
    for await (const frame of this.#logs.news()) await this.#send(frame);
  }

  #hasNews({ view, sent, offsets }: Subscription, moment: JobMoment): boolean {
    const { checkpoints, diagnoses, outputEnds } = moment;
    if (sent[view] !== moment[view] || sent.checkpoints !== checkpoints || sent.diagnoses !== diagnoses) return true;
    return this.#rights.maySeeData && STREAMS.some((stream) => offsets[stream] < outputEnds[stream]);
  }

  async #tell(subscription: Subscription, moment: JobMoment): Promise<void> {
    const { view, sent, offsets } = subscription;
    const { id } = moment.job;
    const isWanted = (): boolean => this.#subscriptions.get(id) === subscription && Boolean(this.#cluster.find(id));
    const update = (part: keyof typeof sent): Promise<unknown> | undefined =>
      sent[part] !== moment[part] && isWanted() ? this.#send((sent[part] = moment[part])) : undefined;

    if (!sent[view]) await update(view);
    for (const stream of this.#rights.maySeeData ? STREAMS : []) {
      if (offsets[stream] >= moment.outputEnds[stream] || !isWanted()) continue;
      const { frame, next } = await moment.outputFrom(stream, offsets[stream]);
      offsets[stream] = next;
      if (frame && isWanted()) await this.#send(frame);
    }
    await update('checkpoints');
    await update('diagnoses');
    // Last, so that a client that sees the job end has all the rest.
    await update(view);
  }

  #send(frame: Frame): Promise<unknown> | undefined {
    return this.#outlet(frame.bytesFor(this.#rights.maySeeData));
  }

  #exists(jobId: string): boolean {
    const exists = this.#cluster.find(jobId) !== undefined;
    if (!exists) this.#refuse(`Job ${jobId} not found`, jobId);
    return exists;
  }

  #refuse(message: string, jobId?: string): void {
    if (this.#errors.length < PENDING_ERRORS) this.#errors.push(new Frame({ type: 'error', message, jobId }));
  }
}
