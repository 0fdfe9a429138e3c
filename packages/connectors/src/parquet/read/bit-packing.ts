// Numbers of a fixed number of bits, lowest first. Eight of them fill whole bytes, so code that is generated for one
// width knows where each of those lies.

import { Generator } from '@millrace/core';

const GROUP = 8;
/** How many bytes may be read past the last number's. */
export const PADDING = 36;

type Numbers = Uint8Array | Int32Array;
/** Fills whole groups from `start` up to `end`, and gives the greatest number. */
type Unpacker = (view: DataView, from: number, numbers: Numbers, start: number, end: number) => number;

/** By the size of an item, and by width. */
const unpackers: Record<number, (Unpacker | undefined)[]> = { 1: [], 4: [] };
const lastGroups: Record<number, Numbers> = { 1: new Uint8Array(GROUP), 4: new Int32Array(GROUP) };

/** Fills `numbers` from `start` up to `end`, and gives the greatest. */
export function unpackBits(
  view: DataView,
  from: number,
  width: number,
  numbers: Numbers,
  start: number,
  end: number,
): number {
  const unpack = (unpackers[numbers.BYTES_PER_ELEMENT][width] ??= generateUnpacker(width));
  const groups = (end - start) >> 3;
  const wholeEnd = start + GROUP * groups;
  const greatest = unpack(view, from, numbers, start, wholeEnd);
  if (wholeEnd === end) return greatest;
  const last = lastGroups[numbers.BYTES_PER_ELEMENT];
  unpack(view, from + groups * width, last, 0, GROUP);
  const rest = last.subarray(0, end - wholeEnd);
  numbers.set(rest, wholeEnd);
  return Math.max(greatest, ...rest);
}

function generateUnpacker(width: number): Unpacker {
  const steps = Array.from({ length: GROUP }, (_, i) => {
    const [byte, shift] = [(i * width) >> 3, (i * width) & 7];
    const fifth = shift + width > 32 ? `| (view.getUint8(from + ${byte + 4}) << ${32 - shift})` : '';
    return `number = ((view.getInt32((from + ${byte}) | 0, true) >>> ${shift}) ${fifth}) & ${~(-1 << width)};
      if (number > greatest) greatest = number;
      numbers[(at + ${i}) | 0] = number;`;
  });
  return new Generator().compile(`return function unpack(view, from, numbers, start, end) {
    let greatest = 0, number;
    for (let at = start | 0; at < end; at = (at + ${GROUP}) | 0, from = (from + ${width}) | 0) { ${steps.join('\n')} }
    return greatest;
  }`);
}
