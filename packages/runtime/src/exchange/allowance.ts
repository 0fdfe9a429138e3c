// How many bytes a subtask lets wait in each of its channels. A barrier queues behind them, so they should be about
// what the subtask gets through in a fraction of a second: full rings when it is fast, a record or two when it is slow.
// The allowance starts small and grows by no more than has been taken, or a slow subtask would be swamped before it
// had been measured.

const TARGET_DELAY_MS = 250;
/** How long a measurement keeps its weight. */
const MEMORY_MS = 500;
export const LEAST_ALLOWANCE = 128;

export class Allowance {
  private perChannel = LEAST_ALLOWANCE;
  private bytes = 0;
  private milliseconds = 0;
  private workingSince: number | undefined;
  private unbookedMs = 0;
  private readonly channelCount: number;

  constructor(channelCount: number) {
    this.channelCount = channelCount;
  }

  startWork(): void {
    this.workingSince ??= performance.now();
  }

  /** The subtask has run out of input. All other time counts, also that under backpressure between two frames. */
  stopWork(): void {
    if (this.workingSince !== undefined) this.unbookedMs += performance.now() - this.workingSince;
    this.workingSince = undefined;
  }

  /** Gives the new allowance. */
  afterFrame(bytes: number): number {
    const now = performance.now();
    const milliseconds = this.unbookedMs + now - (this.workingSince ?? now);
    this.workingSince = now;
    this.unbookedMs = 0;
    const weight = Math.exp(-milliseconds / MEMORY_MS);
    this.bytes = this.bytes * weight + bytes;
    this.milliseconds = this.milliseconds * weight + milliseconds;
    const affordable = (this.bytes * TARGET_DELAY_MS) / (this.milliseconds + 1e-3) / this.channelCount;
    const grown = this.perChannel + bytes / this.channelCount;
    return (this.perChannel = Math.max(LEAST_ALLOWANCE, Math.min(affordable, grown, 2 ** 30)));
  }
}
