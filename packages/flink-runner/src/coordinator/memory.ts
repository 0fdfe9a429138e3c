import { deserialize, serialize } from 'node:v8';
import { type Failure, Restarts } from '@millrace/core';
import type { Host } from '@millrace/runtime/hosting';
import type { Connection } from '../wire/connection.ts';
import { JVM } from '../wire/packets.ts';

const REMEMBERED_EVENTS = 100;

interface Remembered {
  readonly firstSplits: Host['firstSplits'];
  /** Null stands for checkpoints that completed. */
  readonly history: (Failure | null)[];
}

/** Each attempt has a new coordinator. The JobManager keeps this for the next. */
export class Memory {
  private readonly jvm: Connection;
  private readonly remembered: Remembered;

  constructor(jvm: Connection, base64: string) {
    this.jvm = jvm;
    this.remembered = base64
      ? (deserialize(Buffer.from(base64, 'base64')) as Remembered)
      : { firstSplits: new Map(), history: [] };
  }

  get firstSplits(): Host['firstSplits'] {
    return this.remembered.firstSplits;
  }

  noteProgress(): void {
    if (this.remembered.history.at(-1)) this.add(null);
  }

  /** Gives the failure to end with, if no restart can help. All else about restarts is for Flink to decide. */
  judge(failure: Failure): Failure | undefined {
    const restarts = new Restarts({ strategy: 'fixed-delay', attempts: Infinity, delay: 0 });
    for (const earlier of this.remembered.history) {
      if (earlier) restarts.judge(earlier, Date.now());
      else restarts.noteProgress();
    }
    this.add(failure);
    const verdict = restarts.judge(failure, Date.now());
    return 'giveUp' in verdict ? verdict.giveUp : undefined;
  }

  save(): void {
    this.jvm.tell(JVM, { type: 'remember' }, serialize(this.remembered));
  }

  private add(event: Failure | null): void {
    const { history } = this.remembered;
    if (history.push(event) > REMEMBERED_EVENTS) history.shift();
    this.save();
  }
}
