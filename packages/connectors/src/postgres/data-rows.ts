// The library makes a string of every value and an object of every message, which takes longer than the server needs to
// send them. So rows are taken out of the stream before it sees them.

import type { Duplex } from 'node:stream';
import { Generator } from '@millrace/core';
import { lengthAt } from '../database/cells.ts';
import { rowCode, type RowReader, type ValueReader } from '../database/from-bytes.ts';
import type { Column } from '../database/table.ts';

const DATA_ROW = 0x44;
/** A message's kind, and its length. */
const HEADER = 5;

export interface RowTap {
  /** While it is set, it gets each DataRow message, which the library then does not. */
  onRow?: (bytes: Buffer, start: number, end: number) => void;
}

/** For a connection that is between statements. */
export function tapRows(stream: Duplex): RowTap {
  const tap: RowTap = {};
  const [library] = stream.listeners('data') as ((bytes: Buffer) => void)[];
  let pieces: Buffer[] = [];
  let missing = 0;

  function take(chunk: Buffer): void {
    pieces.push(chunk);
    if ((missing -= chunk.length) > 0) return;
    const bytes = pieces.length === 1 ? chunk : Buffer.concat(pieces);
    let at = 0;
    for (;;) {
      const end = at + (at + HEADER > bytes.length ? HEADER : 1 + lengthAt(bytes, at + 1));
      if (end > bytes.length) {
        [pieces, missing] = [at < bytes.length ? [bytes.subarray(at)] : [], end - bytes.length];
        return;
      }
      if (bytes[at] === DATA_ROW && tap.onRow) tap.onRow(bytes, at, end);
      else library(bytes.subarray(at, end));
      at = end;
    }
  }

  stream.off('data', library).on('data', (chunk: Buffer) => {
    try {
      take(chunk);
    } catch (error) {
      stream.destroy(error as Error);
    }
  });
  return tap;
}

export function dataRowReader(columns: readonly Column[], readers: readonly ValueReader[]): RowReader {
  const code = new Generator();
  const values = readers.map(
    (read, at) => `length = ${code.bind(lengthAt)}(bytes, at); at += 4;
      const v${at} = length < 0 ? null : ${code.bind(read)}(bytes, at, at += length);`,
  );
  return code.compile(
    `return (bytes, at) => { let length; at += ${HEADER + 2}; ${values.join('\n')} return ${rowCode(code, columns)}; };`,
  );
}
