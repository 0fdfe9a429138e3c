import { LONGEST_TIMER_MS } from '@millrace/core';

/** Wall-clock wake-ups for a subtask's operators: at most one each. They ring within the subtask's turn. */
export class Alarms<Owner> {
  private readonly timeByOwner = new Map<Owner, number>();
  private earliest = Infinity;
  private timer: NodeJS.Timeout | undefined;
  private readonly wakeThread: () => void;

  constructor(wakeThread: () => void) {
    this.wakeThread = wakeThread;
  }

  get isDue(): boolean {
    return this.earliest < Infinity && this.earliest <= Date.now();
  }

  set(owner: Owner, time: number): void {
    if (time >= (this.timeByOwner.get(owner) ?? Infinity)) return;
    this.timeByOwner.set(owner, time);
    if (time < this.earliest) this.arm();
  }

  /** The owners whose time has come. Their alarms are cleared. */
  takeDue(now: number): Owner[] {
    const due = [...this.timeByOwner].filter(([, time]) => time <= now).map(([owner]) => owner);
    for (const owner of due) this.timeByOwner.delete(owner);
    this.arm();
    return due;
  }

  clear(): void {
    this.takeDue(Infinity);
  }

  private arm(): void {
    clearTimeout(this.timer);
    this.earliest = Math.min(...this.timeByOwner.values());
    if (this.earliest === Infinity) return;
    // Timers go by another clock than `Date`, and may come early by it.
    const ring = (): void => (this.isDue ? this.wakeThread() : this.arm());
    this.timer = setTimeout(ring, Math.max(1, Math.min(this.earliest - Date.now(), LONGEST_TIMER_MS)));
  }
}
