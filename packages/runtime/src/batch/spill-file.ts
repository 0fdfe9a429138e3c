import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { type SpillFile, StateBackendError } from '@millrace/core';

/** Its name is removed at once, so that not even a killed process leaves it behind. Every thread can use it. */
export function openNamelessFile(dir: string): number {
  const path = join(dir, `millrace-spill-${randomUUID()}`);
  return inFolder(dir, () => {
    const descriptor = openSync(path, 'wx+', 0o600);
    unlinkSync(path);
    return descriptor;
  });
}

export class NamelessFile implements SpillFile {
  length = 0;
  private descriptor: number;
  private readonly dir: string;

  constructor(dir: string, descriptor = openNamelessFile(dir)) {
    this.dir = dir;
    this.descriptor = descriptor;
  }

  get isOpen(): boolean {
    return this.descriptor >= 0;
  }

  append(bytes: Uint8Array): void {
    inFolder(this.dir, () => {
      for (let done = 0; done < bytes.length;)
        done += writeSync(this.descriptor, bytes, done, bytes.length - done, this.length + done);
    });
    this.length += bytes.length;
  }

  read(target: Uint8Array, offset: number): number {
    return inFolder(this.dir, () => readSync(this.descriptor, target, 0, target.length, offset));
  }

  close(): void {
    if (this.isOpen) closeSync(this.descriptor);
    this.descriptor = -1;
  }
}

function inFolder<T>(dir: string, use: () => T): T {
  try {
    return use();
  } catch (cause) {
    throw new StateBackendError(`Cannot keep temporary data in ${dir}`, { cause });
  }
}
