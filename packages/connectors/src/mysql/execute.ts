// Runs a prepared statement as a command in the library's queue. The library's own would make an object for every
// parameter and a string for every value, which takes longer than the server needs for them.

import { ByteWriter } from '@millrace/core';
import type { Connection } from 'mysql2';
import { copyBytes, type EncodedRows, lengthAt } from '../database/cells.ts';
import type { WireType } from './binary-rows.ts';

const STMT_EXECUTE = 0x17;
const [TINY, BLOB, VAR_STRING] = [0x01, 0xfc, 0xfd];
const PACKET_HEADER = 4;

export type ParameterKind = 'text' | 'bytes' | 'boolean';

/** A result's reader, made once its columns' types are known. */
export type RowsHandler = (types: readonly WireType[]) => (bytes: Buffer, start: number, end: number) => void;

interface Packet {
  readonly buffer: Buffer;
  readonly offset: number;
  readonly end: number;
  isError(): boolean;
  isEOF(): boolean;
  asError(encoding: string): Error;
  readLengthCodedNumber(): number;
}

interface Internals {
  addCommand(command: object): void;
  writePacket(packet: object): void;
  _resetSequenceId(): void;
}

/** The parameters are the cells of `rows`, each row having one for each of `kinds`. */
export function executeMessage(
  statement: number,
  kinds: readonly ParameterKind[],
  { cells, starts }: EncodedRows,
): Buffer {
  const count = kinds.length * starts.length;
  const out = new ByteWriter(64 + 16 * count);
  out.claim(PACKET_HEADER);
  out.uint8(STMT_EXECUTE);
  out.int32(statement);
  // No cursor, and one run.
  out.uint8(0);
  out.int32(1);
  if (count === 0) return out.written();
  const nulls = out.claim((count + 7) >> 3);
  out.uint8(1);
  const types = out.claim(2 * count);
  out.bytes.fill(0, nulls, types - 1);
  const codes = kinds.map((kind) => (kind === 'text' ? VAR_STRING : kind === 'bytes' ? BLOB : TINY));
  let parameter = 0;
  for (let at of starts) {
    for (let column = 0; column < codes.length; column++, parameter++) {
      const length = lengthAt(cells, at);
      at += 4;
      out.view.setUint16(types + 2 * parameter, codes[column], true);
      if (length < 0) out.bytes[nulls + (parameter >> 3)] |= 1 << (parameter & 7);
      // Any text but 0 and 1 becomes a number that BIT(1) refuses.
      else if (codes[column] === TINY) out.uint8(length === 1 ? cells[at] - 0x30 : 2);
      else {
        writeLength(out, length);
        copyBytes(out, cells, at, at + length);
      }
      at += Math.max(length, 0);
    }
  }
  return out.written();
}

function writeLength(out: ByteWriter, length: number): void {
  if (length < 0xfb) return out.uint8(length);
  out.uint8(0xfe);
  out.int32(length);
  out.int32(0);
}

export function execute(connection: Connection, message: Buffer, handlerOf?: RowsHandler): Promise<void> {
  const internals = connection as unknown as Internals;
  const types: WireType[] = [];
  let width: number | undefined;
  let onRow: ReturnType<RowsHandler> | undefined;

  /** Gives whether the packet was the last. */
  function take(packet: Packet): boolean {
    const { buffer, offset, end } = packet;
    if (onRow) {
      if (packet.isEOF()) return true;
      onRow(buffer, offset, end);
    } else if (width === undefined) return (width = packet.readLengthCodedNumber()) === 0;
    // A column's definition ends with its type, its flags and three more bytes.
    else if (types.length < width) types.push({ code: buffer[end - 6], isUnsigned: (buffer[end - 5] & 0x20) !== 0 });
    else onRow = handlerOf!(types);
    return false;
  }

  function send(): void {
    internals._resetSequenceId();
    const size = message.length - PACKET_HEADER;
    const writeHeader = (sequence: number): unknown => message.writeInt32LE(size | (sequence << 24));
    internals.writePacket({ buffer: message, length: () => message.length, writeHeader });
  }

  return new Promise((resolve, reject) => {
    internals.addCommand({
      onResult: reject,
      execute(packet: Packet | undefined): boolean {
        if (!packet) send();
        else if (packet.isError()) reject(packet.asError('utf8'));
        else if (take(packet)) resolve();
        else return false;
        return packet !== undefined;
      },
    });
  });
}
