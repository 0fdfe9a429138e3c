export interface Output {
  readonly records: number;
  readonly checksum: number;
}

interface Timing {
  readonly milliseconds: number;
  /** Peak resident memory; only millrace's jobs report it. */
  readonly peakBytes?: number;
  /** How many completed, with the one at the end of input; only where they are counted. */
  readonly checkpoints?: number;
  /** Where the output is, if the job has no checksum sink. */
  readonly topic?: string;
}

/** What jobs on either engine print, as JSON lines: an Output per sink subtask, then a Timing that ends the run. */
export type ReportLine = Output | Timing;

/** What the sink subtasks of a job that is killed print. */
export type RecoveryLine =
  /** The first record since it was opened, with the clock and its process. */
  | { readonly resumedAt: number; readonly pid: number }
  /** A part of the exactly-once result. One may be printed twice. */
  | ({ readonly part: string } & Output)
  /** How many records it has had since its last such line. */
  | { readonly progress: number };

export type Run = Output & Timing;

/** Yields each run as soon as its last line has come. */
export async function* readRuns(lines: AsyncIterable<string> | Iterable<string>): AsyncGenerator<Run> {
  let records = 0;
  let checksum = 0;
  for await (const text of lines) {
    // The JVM prints its warnings to standard output.
    if (!text.startsWith('{')) continue;
    const line = JSON.parse(text) as ReportLine;
    if ('records' in line) {
      records += line.records;
      checksum = (checksum + line.checksum) | 0;
    } else {
      yield { ...line, records, checksum };
      records = checksum = 0;
    }
  }
}

export function describeOutput({ records, checksum }: Output): string {
  return `${records.toLocaleString('en')} records, checksum ${(checksum >>> 0).toString(16).padStart(8, '0')}`;
}

/** The runs from number `firstTimed` on. If the output is checked `apart`, they are given that of the first run. */
export function timedRuns(runs: readonly Run[], firstTimed: number, isCheckedApart: boolean): Run[] {
  const [{ records, checksum }] = runs;
  return runs.slice(firstTimed).map((run) => (isCheckedApart ? { ...run, records, checksum } : run));
}
