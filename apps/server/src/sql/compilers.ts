import type { ChildProcess } from 'node:child_process';
import { formatDuration } from '@millrace/core';
import { spawnWatched } from '@millrace/launcher';
import type { Reply, Request, Task } from '@millrace/sql/host';
import { Refusal } from '../http/errors.ts';
import type { SqlLimits } from './limits.ts';

const IDLE_MS = 300_000;

/** Processes that compile SQL, so that no statement can stall the server or use up its memory. */
export class Compilers {
  readonly #limits: SqlLimits;
  readonly #all = new Set<ChildProcess>();
  readonly #waiting: (() => void)[] = [];
  #idle: { readonly child: ChildProcess; readonly timer: NodeJS.Timeout } | undefined;
  #busy = 0;
  #isClosed = false;

  constructor(limits: SqlLimits) {
    this.#limits = limits;
  }

  async ask<T extends Task>(request: Request<T>, signal?: AbortSignal): Promise<Reply<T>> {
    if (this.#busy < this.#limits.compilations) this.#busy++;
    else await new Promise<void>((proceed) => this.#waiting.push(proceed));
    try {
      if (this.#isClosed || signal?.aborted) throw this.#interruption();
      const child = this.#take();
      const text = await this.#exchange(child, request, signal).catch((error: unknown) => {
        child.kill('SIGKILL');
        throw error;
      });
      this.#keep(child);
      return JSON.parse(text) as Reply<T>;
    } finally {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#busy--;
    }
  }

  close(): void {
    this.#isClosed = true;
    for (const child of this.#all) child.kill('SIGKILL');
  }

  #exchange(child: ChildProcess, request: Request, signal?: AbortSignal): Promise<string> {
    const { compileMs, compilerBytes } = this.#limits;
    const tooSlow = `Compiling it took longer than the limit of ${formatDuration(compileMs)}`;
    const died = `The compiler ended abruptly. It may use ${compilerBytes / 2 ** 20} MiB of memory`;
    let stopListening: () => void;
    return new Promise<string>((resolve, reject) => {
      const onAbort = (): void => reject(this.#interruption());
      const onExit = (): void => (this.#isClosed ? onAbort() : reject(new Refusal(400, died)));
      const timer = setTimeout(() => reject(new Refusal(400, tooSlow)), compileMs);
      child.once('message', resolve).once('exit', onExit).once('error', reject);
      signal?.addEventListener('abort', onAbort);
      stopListening = () => {
        clearTimeout(timer);
        child.off('exit', onExit).off('error', reject);
        signal?.removeEventListener('abort', onAbort);
      };
      child.send(request);
    }).finally(() => stopListening());
  }

  #take(): ChildProcess {
    const idle = this.#idle;
    this.#idle = undefined;
    clearTimeout(idle?.timer);
    if (idle?.child.connected && !idle.child.killed) return idle.child;
    const child = spawnWatched('sql-compiler', this.#limits.compilerBytes);
    this.#all.add(child);
    return child.on('error', () => {}).once('close', () => this.#all.delete(child));
  }

  /** One stays for a while, since the next statement is seldom far off. */
  #keep(child: ChildProcess): void {
    if (this.#idle) child.kill('SIGKILL');
    else this.#idle = { child, timer: setTimeout(() => child.kill('SIGKILL'), IDLE_MS).unref() };
  }

  #interruption(): Refusal {
    return this.#isClosed ? new Refusal(503, 'The server is shutting down') : new Refusal(409, 'It was cancelled');
  }
}
