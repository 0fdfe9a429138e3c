/** A query that both engines run. */
export interface SqlCase {
  readonly query: string;
  /** Another way to ask for the same rows, where Flink cannot run `query`; null if there is none. */
  readonly onFlink?: string | null;
  /** True if the clock decides the result, so that two runs cannot be compared. */
  readonly goesByClock?: boolean;
  /** The definition of the table that timed runs write to, if not a black hole. `${OUTPUT}` is a new folder. */
  readonly into?: string;
}

/** What a job gets as a JSON file. Both engines define the function `count_char` too. */
export interface SqlScript extends SqlCase {
  readonly statements: readonly string[];
}
