// The text of the usual numbers and times, written with no string on the way. It is what to-text.ts gives.

import { type ByteWriter, Decimal } from '@millrace/core';
import { DAY_MS } from '../formats/values/iso-time.ts';
import type { ColumnType } from './table.ts';
import { YEAR_1, YEAR_10000 } from './to-text.ts';

const [MINUS, POINT, ZERO] = Buffer.from('-.0');
const MIDNIGHT = 'YYYY-MM-DDT00:00:00.000';

/** Gives false, and writes nothing, for any other value. */
type QuickWriter = (out: ByteWriter, value: unknown) => boolean;

export function quickWriter({ kind }: ColumnType): QuickWriter | undefined {
  if (kind === 'timestamp' || kind === 'instant') return momentWriter();
  if (kind === 'decimal')
    return (out, value) => value instanceof Decimal && writeNumber(out, Number(value.unscaled), value.scale);
  if (kind !== 'integer' && kind !== 'bigint') return undefined;
  return (out, value) => (typeof value === 'number' || typeof value === 'bigint') && writeNumber(out, Number(value), 0);
}

function claimCell(out: ByteWriter, length: number): number {
  const at = out.claim(4 + length);
  out.view.setInt32(at, length);
  return at + 4;
}

function writeNumber(out: ByteWriter, unscaled: number, scale: number): boolean {
  if (!Number.isSafeInteger(unscaled)) return false;
  let rest = Math.abs(unscaled);
  let digits = 1;
  for (let power = 10; power <= rest; power *= 10) digits++;
  const sign = unscaled < 0 ? 1 : 0;
  const length = sign + (scale > 0 ? Math.max(digits, scale + 1) + 1 : digits);
  const start = claimCell(out, length);
  const { bytes } = out;
  const point = scale > 0 ? start + length - 1 - scale : -1;
  if (sign) bytes[start] = MINUS;
  for (let at = start + length - 1; at >= start + sign; at--) {
    const higher = at === point ? rest : Math.floor(rest / 10);
    bytes[at] = at === point ? POINT : ZERO + (rest - 10 * higher);
    rest = higher;
  }
  return true;
}

function momentWriter(): QuickWriter {
  const text = Buffer.from(MIDNIGHT);
  let lastDay = NaN;
  return (out, value) => {
    const time = value instanceof Date ? value.getTime() : NaN;
    if (!(time >= YEAR_1 && time < YEAR_10000)) return false;
    const day = Math.floor(time / DAY_MS);
    if (day !== lastDay) text.write((value as Date).toISOString().slice(0, 10), 'latin1');
    lastDay = day;
    const at = claimCell(out, text.length);
    const { bytes } = out;
    const millis = (time - day * DAY_MS) | 0;
    for (let i = 0; i < MIDNIGHT.length; i++) bytes[at + i] = text[i];
    twoDigits(bytes, at + 11, (millis / 3_600_000) | 0);
    twoDigits(bytes, at + 14, ((millis / 60_000) | 0) % 60);
    twoDigits(bytes, at + 17, ((millis / 1000) | 0) % 60);
    twoDigits(bytes, at + 20, ((millis / 10) | 0) % 100);
    bytes[at + 22] = ZERO + (millis % 10);
    return true;
  };
}

function twoDigits(bytes: Buffer, at: number, value: number): void {
  bytes[at] = ZERO + ((value / 10) | 0);
  bytes[at + 1] = ZERO + (value % 10);
}
