/** How records are kept in a file, one to a line. */
export interface Format<T> {
  /** For people, as in "JSON file". */
  readonly name: string;
  /** What the names of written files end with, such as `.jsonl`. */
  readonly extension: string;
  /** Whether a line holds no record and is passed over. Without it, every line holds one. */
  ignores?(line: string): boolean;
  /** The message of a `UsageError` goes on from "Line 3 of input.jsonl", as in "is not valid JSON". */
  parse(line: string): T;
  /** One line, without its ending. It neither keeps nor changes the record. */
  stringify(record: T): string;
}
