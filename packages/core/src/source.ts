/** Where a record came from, in its source's own terms: `{ file, line }`, `{ index }`. */
export type Position = Readonly<Record<string, string | number>>;

export interface ReadContext {
  /** Aborted when the job ends for any reason. A reader that waits must stop waiting. */
  readonly signal: AbortSignal;
}

/**
 * Input, divided into splits that subtasks read independently. Watermarks are kept per split.
 * A split is plain data: it is made on the coordinator and read on a worker thread.
 */
export interface Source<T, Split = unknown> {
  readonly name: string;
  /** A subtask reads bounded splits one after another, and unbounded ones side by side. */
  readonly bounded: boolean;
  /** False for input that only one subtask can read, such as a socket. */
  readonly parallel?: boolean;
  /** Called once per run, on the coordinator. Split `i` goes to subtask `i % parallelism`. */
  splits(parallelism: number): readonly Split[] | Promise<readonly Split[]>;
  /** Yields the records of a split in batches. The next batch is asked for only when the job has room for it. */
  read(split: Split, context: ReadContext): AsyncIterable<readonly T[]> | Iterable<readonly T[]>;
  /** Names a split for people, as when it holds the watermark back. */
  describe?(split: Split): string;
  /** The position of a split's record number `index`, from 0. Asked only for dropped records and errors. */
  locate?(split: Split, index: number): Position;
}
