import type { Command, Report, StartThreads, ThreadHandle } from '../deployment.ts';

/** How long threads have to close their sources and sinks before they are ended by force. */
const STOP_GRACE_MS = 2000;

/** The threads of one attempt. */
export class ThreadGroup {
  readonly handles: readonly ThreadHandle[];
  private readonly finished = new Set<number>();
  private readonly ended = new Set<number>();
  private onAllEnded = (): void => {};

  constructor(
    start: StartThreads,
    slots: number,
    onReport: (thread: number, report: Report) => void,
    onAllFinished: () => void,
  ) {
    this.handles = start(slots, (thread, report) => {
      if (report.type === 'finished' && this.finished.add(thread).size === this.handles.length) {
        this.finished.clear();
        onAllFinished();
      } else if (report.type === 'ended' && this.ended.add(thread).size === this.handles.length) this.onAllEnded();
      else onReport(thread, report);
    });
  }

  broadcast(command: Command): void {
    for (const handle of this.handles) handle.send(command);
  }

  async stop(): Promise<void> {
    let grace: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      grace = setTimeout((this.onAllEnded = resolve), STOP_GRACE_MS);
      if (this.ended.size === this.handles.length) resolve();
      else this.broadcast({ type: 'stop' });
    });
    clearTimeout(grace);
    await Promise.all(this.handles.map((handle) => handle.dispose()));
  }
}
