import { inspect } from 'node:util';
import { requireOptions, Unreadable, UsageError } from '@millrace/core';
import type { Encoder, FileFormat, Output, Part } from '../formats/file-format.ts';
import type { Format } from '../formats/format.ts';
import { textMessages } from '../formats/messages.ts';
import { divideAtLines, locateLine, readLineBlocks, type DecodedLines, type LineCursor } from './line-blocks.ts';
import { decodeLines } from './utf8.ts';

const LINE_BREAK = /[\n\r]/;
/** A block is decoded as one string. V8 would ask the system for fresh memory for each that is much longer. */
const BLOCK_BYTES = 56 * 1024;

export interface LineFormatOptions<T> {
  /** For people, as in "access log file". */
  readonly name: string;
  /** What the names of written files end with. By default `.txt`. */
  readonly extension?: string;
  /** Whether a line holds no record and is passed over. Without it, every line holds one. */
  readonly ignores?: (line: string) => boolean;
  /** Throws for a bad line. The message of a `UsageError` goes on from "The record", as in "is not valid JSON". */
  readonly parse: (line: string) => T;
  /** One line, without its ending. It neither keeps nor changes the record. Only needed for writing. */
  readonly stringify?: (record: T) => string;
}

/** A format of your own, with one record to a line or a message. */
export function lineFormat<T>(options: LineFormatOptions<T>): Format<T> {
  requireOptions(options, ['name', 'extension', 'ignores', 'parse', 'stringify'], 'lineFormat');
  const { name, extension = '.txt', ignores } = options;
  if (typeof name !== 'string' || typeof options.parse !== 'function') {
    throw new UsageError(`lineFormat needs a name and a parse function, not ${inspect(options, { depth: 0 })}`);
  }
  const stringify = (record: T): string => {
    if (!options.stringify) throw new UsageError(`The format "${name}" cannot write: give lineFormat a stringify`);
    return options.stringify(record);
  };
  function parse(line: string): T {
    try {
      return options.parse(line);
    } catch (error) {
      throw error instanceof UsageError ? error : new UsageError(`cannot be read: ${String(error)}`);
    }
  }
  return {
    name,
    files: lineFiles({ extension, ignores, parse, stringify: (record) => oneLine(stringify(record), name) }),
    messages: textMessages('text/plain; charset=utf-8', parse, stringify),
  };
}

export function oneLine(line: string, formatName: string): string {
  if (!LINE_BREAK.test(line)) return line;
  throw new Error(
    `${formatName} writes a line for each record, and this one holds a line break, so it would be read back as ` +
      'several. Split it with flatMap, or write it with json()',
  );
}

interface Lines<T> {
  readonly extension: string;
  readonly ignores?: (line: string) => boolean;
  /** Without it, the lines are the records. Only a `UsageError` is the line's fault. */
  readonly parse?: (line: string) => T;
  readonly stringify: (record: T) => string;
}

export function lineFiles<T>(lines: Lines<T>): FileFormat<T, Part, LineCursor> {
  return {
    extension: lines.extension,
    isText: true,
    isConcatenable: true,
    divide: divideAtLines,
    read: (input, part, cursor) =>
      readLineBlocks(input, part, cursor, (block, first) => decode(lines, block, first), BLOCK_BYTES),
    locate: locateLine,
    encoder: (output) => lineEncoder(output, lines.stringify),
  };
}

export function lineEncoder<T>(output: Output, stringify: (record: T) => string): Encoder<T> {
  return { write: (record) => output(`${stringify(record)}\n`), pause: () => '', end() {} };
}

function decode<T>({ ignores, parse }: Lines<T>, block: Buffer, firstLine: number): DecodedLines<T> {
  const lines = decodeLines(block);
  if (lines.at(-1) === '') lines.pop();
  if (!parse) return { records: lines as T[], lines: lines.length };
  const records: (T | Unreadable)[] = [];
  const offsets: number[] | undefined = ignores && [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index];
    if (ignores?.(line)) continue;
    offsets?.push(firstLine + index);
    try {
      records.push(parse(line));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      records.push(new Unreadable(error.message, line));
    }
  }
  return { records, offsets, lines: lines.length };
}
