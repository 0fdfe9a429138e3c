import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { type Command, TIME_LIMIT_MS } from './processes.ts';

/** Processes that run side by side and are ended together. */
export class ProcessGroup {
  /** Is given each line that any of them prints. */
  onLine: (line: string) => void = () => {};
  private readonly members = new Map<ChildProcess, Promise<unknown>>();

  /** Settles when the process has ended, and rejects unless it succeeded. */
  async run([program, ...args]: Command): Promise<void> {
    const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'], timeout: TIME_LIMIT_MS });
    createInterface(child.stdout).on('line', (line) => this.onLine(line));
    const ended = Promise.all([text(child.stderr), once(child, 'close')]);
    this.members.set(child, ended);
    const [errors] = await ended;
    if (child.exitCode === 0) return;
    throw new Error(`${program} ended with ${child.signalCode ?? `exit code ${child.exitCode}`}\n${errors}`);
  }

  /** Once it has settled, all that they printed has been read. */
  async end(): Promise<void> {
    for (const child of this.members.keys()) child.kill('SIGKILL');
    await Promise.allSettled(this.members.values());
  }
}
