import type { FileFormat } from './file-format.ts';

/** What stands for a record that its reader does not want. */
export const LEFT_OUT = Symbol('left out');

/** One record to a message, as in Kafka, Redis or HTTP. Either gives a promise only while it must fetch a schema. */
export interface MessageFormat<T> {
  /** Such as `application/json`. */
  readonly mediaType: string;
  /**
   * The record keeps no hold on `bytes`. A `UsageError` is the message's fault, and goes on from "The record", as in
   * "is not valid JSON". Any other error, such as a registry that is down, is not.
   */
  decode(bytes: Buffer, start: number, end: number): T | Promise<T>;
  /** For text in which a record may span lines: where the one at `start` ends, and where the next starts. */
  scan?(bytes: Buffer, start: number): { readonly end: number; readonly next: number };
  /** A string stands for its UTF-8. `subject` names the place to a schema registry, as in `orders-value`. */
  encode(record: T, subject: string): Uint8Array | string | Promise<Uint8Array | string>;
}

/** How records are turned into bytes and back: in files, in messages, or in both. */
export interface Format<T> {
  /** For people, as in "JSON file". */
  readonly name: string;
  readonly files?: FileFormat<T>;
  readonly messages?: MessageFormat<T>;
}
