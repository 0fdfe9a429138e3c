import { sampleEdge } from '../inspection/edges.ts';
import type { Cluster } from '../jobs/cluster.ts';
import type { Job } from '../jobs/job.ts';
import { EdgeSampler, SAMPLING } from './edge-sampler.ts';
import { Feed, type ReadPath, replyAt } from './feed.ts';
import { JobMoment } from './job-moment.ts';
import { Overview } from './overview.ts';
import { remember } from './remember.ts';

export interface Rights {
  readonly maySeeData: boolean;
  readonly read: ReadPath;
}

/**
 * The cluster as all clients get it for a moment. What the first of them asks for is made once, and what none asks for
 * in a whole round is forgotten. A slow client misses rounds, so it brings back the sampler or feed that it `had`.
 */
export class Round {
  readonly overview: Overview;
  readonly #cluster: Cluster;
  readonly #moments = new Map<Job, JobMoment>();
  readonly #samplers = new Map<string, EdgeSampler>();
  readonly #feeds = new Map<string, Feed>();
  #last: Round | undefined;

  constructor(cluster: Cluster, last: Round | undefined) {
    this.#cluster = cluster;
    this.overview = Overview.of(cluster, last?.overview);
    this.#last = last;
    if (last) last.#last = undefined;
  }

  momentOf(job: Job): JobMoment {
    return remember(this.#moments, job, () => new JobMoment(job, this.#last && this.#last.#moments.get(job)));
  }

  samplerOf(job: Job, edgeId: string, had: EdgeSampler | undefined): EdgeSampler {
    const key = `${job.id} ${edgeId}`;
    const sample = (): ReturnType<typeof sampleEdge> => sampleEdge(this.#cluster, job, edgeId, SAMPLING);
    const make = (): EdgeSampler =>
      (this.#last && this.#last.#samplers.get(key)) ?? had ?? new EdgeSampler(job.id, edgeId, sample);
    return remember(this.#samplers, key, make);
  }

  feedOf(path: string, { maySeeData, read }: Rights, had: Feed | undefined): Feed {
    const key = `${maySeeData} ${path}`;
    const make = (): Feed => (this.#last && this.#last.#feeds.get(key)) ?? had ?? new Feed(() => replyAt(path, read));
    return remember(this.#feeds, key, make);
  }
}
