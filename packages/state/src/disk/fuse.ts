import { statfsSync } from 'node:fs';
import { constants } from 'node:os';
import { StateBackendError, UsageError } from '@millrace/core';

/** Less than one transaction may need. */
const FULL_BELOW_BYTES = 16 << 20;

/**
 * A write that fails halfway leaves cache, database and log at odds. Every later write and snapshot then fails with
 * the same error, so that the job goes back to a checkpoint even if somebody caught the first.
 */
export class Fuse {
  private failure: Error | undefined;
  private readonly dir: string;

  constructor(dir: string) {
    this.dir = dir;
  }

  guard<T>(write: () => T): T {
    if (this.failure) throw this.failure;
    try {
      return write();
    } catch (error) {
      throw (this.failure = error instanceof UsageError ? error : this.explain(error));
    }
  }

  /** LMDB's codes are numbers, and it reports a write that was cut short as EIO. */
  private isFullDisk(error: unknown): boolean {
    const { code } = error as { code?: unknown };
    if (code !== constants.errno.EIO) return code === 'ENOSPC' || code === constants.errno.ENOSPC;
    const { bavail, bsize } = statfsSync(this.dir);
    return bavail * bsize < FULL_BELOW_BYTES;
  }

  private explain(cause: unknown): Error {
    if (!this.isFullDisk(cause)) return new StateBackendError(`The state in ${this.dir} cannot be written`, { cause });
    const full = new StateBackendError(`No space is left on the disk for the state in ${this.dir}`, { cause });
    return Object.assign(full, { code: 'ENOSPC' });
  }
}
