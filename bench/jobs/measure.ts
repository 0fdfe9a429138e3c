import type { Sink } from 'millrace';
import type { RecoveryLine, ReportLine } from '../report.ts';

export function report(line: ReportLine | RecoveryLine): void {
  console.log(JSON.stringify(line));
}

/**
 * Counts records and adds up their digests, which gives the same total in any order and on any subtask.
 * The `weight` of a record that takes an earlier one back is -1.
 */
export function checksumSink<T>(digest: (record: T) => number, weight: (record: T) => number = () => 1): Sink<T> {
  return {
    name: 'Checksum',
    borrowsRecords: true,
    open() {
      const totals = { records: 0, checksum: 0 };
      return {
        write(record) {
          const times = weight(record);
          totals.records += times;
          totals.checksum = (totals.checksum + times * digest(record)) | 0;
        },
        close: () => report(totals),
      };
    },
  };
}

/** Has one subtask prepare something for each checkpoint, so that `commit` is called once for each that completes. */
export function countingCheckpoints<T>(sink: Sink<T>, figures: { checkpoints: number }): Sink<T> {
  return {
    ...sink,
    open: async (context) => ({ ...(await sink.open(context)), prepare: () => context.subtask === 0 || undefined }),
    commit: () => void figures.checkpoints++,
  };
}

/** The time includes starting the workers and compiling the job's code. `figures` are reported as they are by then. */
export async function executeTimed(env: { execute(): Promise<unknown> }, figures: object = {}): Promise<void> {
  const started = performance.now();
  await env.execute();
  report({ milliseconds: performance.now() - started, peakBytes: peakBytes(), ...figures });
}

/** The most resident memory that this process, with all its threads, has had so far. */
export function peakBytes(): number {
  return process.resourceUsage().maxRSS * 1024;
}
