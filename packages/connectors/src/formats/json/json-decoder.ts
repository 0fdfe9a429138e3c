import { isUtf8 } from 'node:buffer';
import { Unreadable, UsageError } from '@millrace/core';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { DecodedLines } from '../../lines/line-blocks.ts';
import { CR, LF } from '../../lines/line-ends.ts';
import { faultOf } from '../byte-text.ts';
import { LEFT_OUT } from '../format.ts';
import { validate } from '../schema.ts';
import type { Spelling } from '../values/spelling.ts';
import { generateAnyOrderReader } from './any-order-reader.ts';
import { parseExactJson, parseJsonWith } from './exact-json.ts';
import { NumberText, toTyped, type FieldType } from './json-columns.ts';
import { JsonShapes } from './json-shapes.ts';
import { JsonTokens } from './json-tokens.ts';
import { generateReader, type ShapedReader } from './shaped-reader.ts';

/** Each new reader must warm up again, so an input that keeps changing is left to `JSON.parse`. */
const MAX_READERS = 40;
/** After so many records of a new shape, a type that can be read in any order is read so. */
const MAX_MISSES = 12;

export interface JsonReading {
  readonly type: FieldType | undefined;
  readonly schema: StandardSchemaV1 | undefined;
  readonly spelling: Spelling;
}

/** Reads records with generated code where it can, and otherwise with `JSON.parse`, from whose results it learns. */
export class JsonDecoder<T> {
  private readonly reading: JsonReading;
  private readonly tokens = new JsonTokens();
  private readonly shapes = new JsonShapes();
  private readShaped: ShapedReader = () => undefined;
  private readersLeft = MAX_READERS;
  private misses = 0;

  constructor(reading: JsonReading) {
    this.reading = reading;
  }

  /** One whole value. Throws a `UsageError` that goes on from "The record". */
  value(bytes: Buffer, start: number, end: number): T {
    this.tokens.show(bytes, start, end, false);
    const value = this.tryShaped();
    if (value !== undefined && this.tokens.peek() < 0) return this.checked(value);
    const own = bytes.subarray(start, end);
    if (!isUtf8(own)) throw new UsageError('is not UTF-8 text');
    return this.checked(this.parse(own.toString().replace(/^\uFEFF/, '')));
  }

  /** As a `BlockDecoder`. */
  lines(block: Buffer, firstLine: number): DecodedLines<T> {
    const { tokens } = this;
    const records: (T | Unreadable)[] = [];
    const offsets: number[] = [];
    const end = block.length;
    let line = firstLine;
    tokens.show(block, 0, end, true);
    for (let start = 0; start < end; line++) {
      tokens.at = start;
      let value = this.tryShaped();
      const after = tokens.peek();
      if (value === undefined || (after !== LF && after !== CR && after >= 0)) {
        value = undefined;
        for (tokens.at = start; tokens.at < end && block[tokens.at] !== LF && block[tokens.at] !== CR;) tokens.at++;
      }
      const { at } = tokens;
      const record = this.finishLine(value, block, start, at);
      if (record !== LEFT_OUT) {
        records.push(record);
        offsets.push(line);
      }
      start = at + (at + 1 < end && block[at] === CR && block[at + 1] === LF ? 2 : 1);
    }
    return { records, offsets, lines: line - firstLine };
  }

  private finishLine(value: unknown, block: Buffer, start: number, end: number): T | Unreadable | typeof LEFT_OUT {
    try {
      if (value !== undefined) return this.checked(value);
      const text = block.toString('utf8', start, end);
      return text.trim() === '' ? LEFT_OUT : this.checked(this.parse(text));
    } catch (error) {
      return new Unreadable(faultOf(error), block.toString('utf8', start, end));
    }
  }

  private tryShaped(): unknown {
    try {
      return this.readShaped(this.tokens);
    } catch {
      // Reading it again finds the record's first fault, which may be another.
      return undefined;
    }
  }

  private parse(text: string): unknown {
    const { type, spelling } = this.reading;
    const parsed = type ? parseJsonWith(text, (number) => new NumberText(number)) : parseExactJson(text);
    const value = type ? toTyped(parsed, type, spelling) : parsed;
    if (type?.kind === 'own' && ++this.misses >= MAX_MISSES) {
      if (this.misses === MAX_MISSES) this.readShaped = generateAnyOrderReader(type);
    } else if (this.readersLeft > 0 && (this.shapes.learn(parsed) || this.readersLeft === MAX_READERS)) {
      this.readersLeft--;
      this.readShaped = generateReader(this.shapes.root, type, spelling, /^[^:]*": /.test(text) ? ' ' : '');
    }
    return value;
  }

  private checked(value: unknown): T {
    const { schema } = this.reading;
    return (schema ? validate(schema, value) : value) as T;
  }
}
