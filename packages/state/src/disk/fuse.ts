import { statfsSync } from 'node:fs';
import { constants } from 'node:os';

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
      throw (this.failure = this.isFullDisk(error) ? this.fullDiskError(error) : (error as Error));
    }
  }

  /** LMDB's codes are numbers, and it reports a write that was cut short as EIO. */
  private isFullDisk(error: unknown): boolean {
    const { code } = error as { code?: unknown };
    if (code !== constants.errno.EIO) return code === 'ENOSPC' || code === constants.errno.ENOSPC;
    const { bavail, bsize } = statfsSync(this.dir);
    return bavail * bsize < FULL_BELOW_BYTES;
  }

  private fullDiskError(cause: unknown): Error {
    return Object.assign(new Error(`No space is left on the disk for the state in ${this.dir}`, { cause }), {
      code: 'ENOSPC',
    });
  }
}
