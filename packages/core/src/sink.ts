export interface SinkContext {
  readonly subtask: number;
  readonly parallelism: number;
}

/** One subtask's connection to a sink. While a promise that it returned is pending, the subtask takes no input. */
export interface SinkWriter<T> {
  /** `timestamp` is the record's event time, or NaN if it has none. */
  write(record: T, timestamp: number): void | Promise<void>;
  /** Called when the subtask has nothing to do, when the buffer timeout passes, and at the end of input. */
  flush?(): void | Promise<void>;
  /** Called last, also after a failure or a cancellation. */
  close?(): void | Promise<void>;
}

export interface Sink<T> {
  readonly name: string;
  /** True if `write` neither keeps nor changes a record, which spares the copy that it gets otherwise. */
  readonly borrowsRecords?: boolean;
  open(context: SinkContext): SinkWriter<T> | Promise<SinkWriter<T>>;
}
