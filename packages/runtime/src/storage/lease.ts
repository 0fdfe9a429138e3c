// A store has no lock that ends with its process, so a folder there is leased.
//
// The lease is the file `lock-N` with the highest number. Its holder keeps rewriting it, and acts only for a while
// after each time. Another process takes over by making the next, which only one can, once it has seen no change for
// longer than that. Each side writes first and then looks at the other's file, so they cannot both go on.
// No clocks are compared.

import { setTimeout as sleep } from 'node:timers/promises';
import { OutageError, UsageError } from '@millrace/core';
import { type FileSystem, hasCode, joinPath, unlessMissing } from '@millrace/files';
import { describeHolder, isGone, RELEASED } from './lease-holder.ts';

const PREFIX = 'lock-';
const MOST_BYTES = 4096;

interface LeaseTimes {
  readonly renewMs: number;
  readonly validMs: number;
  readonly takeOverMs: number;
  readonly lookMs: number;
}

const TIMES: LeaseTimes = { renewMs: 4000, validMs: 12_000, takeOverMs: 18_000, lookMs: 500 };

export class Lease {
  readonly #system: FileSystem;
  readonly #folder: string;
  readonly #number: number;
  readonly #times: LeaseTimes;
  #validUntil = -Infinity;
  #validity = new AbortController();
  #expiry: NodeJS.Timeout | undefined;
  #renewals: NodeJS.Timeout | undefined;
  #renewing: Promise<void> | undefined;
  #end: Error | undefined;

  private constructor(system: FileSystem, folder: string, number: number, times: LeaseTimes) {
    [this.#system, this.#folder, this.#number, this.#times] = [system, folder, number, times];
  }

  /** Undefined if a process that is alive holds it. */
  static async take(system: FileSystem, folder: string, times = TIMES): Promise<Lease | undefined> {
    const earlier = await numbersIn(system, folder);
    const last = Math.max(0, ...earlier);
    const read = async (number: number): Promise<string | undefined> =>
      (await system.readRange(fileOf(folder, number), 0, MOST_BYTES).catch(unlessMissing))?.toString();
    let seen = last === 0 ? undefined : await read(last);
    for (const since = performance.now(); !isGone(seen) && performance.now() - since < times.takeOverMs;) {
      await sleep(times.lookMs);
      const now = await read(last);
      if (now !== seen && (now === undefined || !isGone(now))) return undefined;
      seen = now;
    }

    const claim = describeHolder();
    try {
      await system.put(fileOf(folder, last + 1), claim, { isNew: true });
    } catch (error) {
      if (!hasCode(error, 'EEXIST')) throw error;
      // It may be this request's own first try.
      if ((await read(last + 1)) !== claim) return undefined;
    }
    const lease = new Lease(system, folder, last + 1, times);
    if (seen !== undefined && (await read(last)) !== seen && !isGone(await read(last)))
      return void (await system.remove(fileOf(folder, last + 1)));
    await lease.confirm();
    lease.#renewals = setInterval(() => void lease.#renew().catch(() => {}), times.renewMs).unref();
    for (const number of earlier) await system.remove(fileOf(folder, number)).catch(() => {});
    return lease;
  }

  async confirm(): Promise<AbortSignal> {
    // A renewal that was under way may be too old already.
    for (let tries = 0; tries < 2 && performance.now() >= this.#validUntil && !this.#end; tries++) await this.#renew();
    if (this.#end) throw this.#end;
    if (performance.now() >= this.#validUntil) throw this.#lapse();
    return this.#validity.signal;
  }

  /** If the store cannot be told, the lease runs out. */
  async release(): Promise<void> {
    if (this.#end) return;
    this.#stop(new Error(`The checkpoint folder ${this.#folder} has been let go`));
    await this.#renewing?.catch(() => {});
    await this.#write(RELEASED).catch(() => {});
  }

  #renew(): Promise<void> {
    return (this.#renewing ??= this.#renewOnce().finally(() => (this.#renewing = undefined)));
  }

  async #renewOnce(): Promise<void> {
    const validUntil = performance.now() + this.#times.validMs;
    await this.#write(describeHolder());
    if ((await numbersIn(this.#system, this.#folder)).some((number) => number > this.#number))
      return this.#stop(new UsageError(`Another run has taken over the checkpoint folder ${this.#folder}`));
    this.#validUntil = validUntil;
    if (this.#validity.signal.aborted) this.#validity = new AbortController();
    clearTimeout(this.#expiry);
    this.#expiry = setTimeout(() => this.#validity.abort(this.#lapse()), validUntil - performance.now()).unref();
  }

  #write(text: string): Promise<void> {
    return this.#system.put(fileOf(this.#folder, this.#number), text);
  }

  #lapse(): Error {
    return new OutageError(`The lease on ${this.#folder} could not be renewed in time`);
  }

  #stop(reason: Error): void {
    this.#validity.abort((this.#end ??= reason));
    clearInterval(this.#renewals);
  }
}

function fileOf(folder: string, number: number): string {
  return joinPath(folder, `${PREFIX}${number}`);
}

async function numbersIn(system: FileSystem, folder: string): Promise<number[]> {
  const entries = await system.list(folder, { prefix: PREFIX });
  return entries.map(({ name }) => Number(name.slice(PREFIX.length))).filter(Number.isInteger);
}
