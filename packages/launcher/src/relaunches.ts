import { isDeepStrictEqual } from 'node:util';
import {
  Restarts,
  type Failure,
  type JobEvent,
  type RecoverySettings,
  type RestartStrategy,
  type RestartVerdict,
} from '@millrace/core';
import type { JobSettings } from './contract.ts';

const untilStarted: RestartStrategy = { strategy: 'exponential', delay: 100, maxDelay: 10_000, multiplier: 2 };

/** Follows a job through its processes, and decides whether and when one that has crashed is replaced. */
export class Relaunches {
  readonly #settings: JobSettings;
  #recovery: RecoverySettings | undefined;
  #restarts = new Restarts(untilStarted);
  /** Counts the executions of the current process. */
  #execution = 0;
  readonly #executionsRun = new Set<number>();

  constructor(settings: JobSettings) {
    this.#settings = settings;
  }

  /** Whether the latest execution keeps checkpoints that outlive its process. */
  get isDurable(): boolean {
    return Boolean(this.#recovery?.checkpointDir) && !this.#settings.dryRun;
  }

  /** Gives the event as it is true of the whole launch: what an earlier process of it ran had not finished before it. */
  follow(event: JobEvent): JobEvent {
    if (event.type === 'started') {
      const { restart } = event.recovery;
      if (!isDeepStrictEqual(restart, this.#recovery?.restart)) this.#restarts = new Restarts(restart);
      this.#recovery = event.recovery;
      this.#execution++;
    }
    if (event.type === 'running') this.#executionsRun.add(this.#execution);
    if (event.type === 'checkpoint' && event.checkpoint.status === 'COMPLETED') this.#restarts.noteProgress();
    if (event.type !== 'finished' || !this.#executionsRun.has(this.#execution)) return event;
    return { ...event, result: { ...event.result, hadFinished: undefined } };
  }

  judge(crash: Failure): RestartVerdict {
    const { checkpointDir, dryRun } = this.#settings;
    // Until the job has said how it recovers, only a kill from outside is worth another try.
    const mayResume = this.#recovery ? this.isDurable : checkpointDir !== undefined && !dryRun && crash.isOutage;
    this.#execution = 0;
    return mayResume ? this.#restarts.judge(crash, Date.now()) : { giveUp: crash };
  }
}
