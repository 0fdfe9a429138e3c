// Reading a string's units is the dearest part of sending a record. A key must be hashed before its channel is known,
// so its units are laid out on the way, and are then copied into the frame by whole words.

import { hashKey, hashUnit, scramble, STRING_SEED } from '../values/keys.ts';
import type { ByteWriter } from './byte-writer.ts';

const STAGED_BYTES = 32;
/** A string as `strings.ts` lays it out, if it fits with one byte to a unit. Else the first byte is `NOT_STAGED`. */
const staged = new Uint8Array(STAGED_BYTES);
const words = new Int32Array(staged.buffer);
const NOT_STAGED = 1;

/** Gives what `hashKey` does. Until the next call, `writeStaged` can write this text. */
export function hashAndStage(text: string): number {
  const { length } = text;
  staged[0] = NOT_STAGED;
  if (length >= STAGED_BYTES) return hashKey(text);
  let hash = STRING_SEED;
  let allBits = 0;
  for (let i = 0; i < length; i++) {
    const unit = text.charCodeAt(i);
    staged[i + 1] = unit;
    allBits |= unit;
    hash = hashUnit(hash, unit);
  }
  if (allBits <= 0xff) staged[0] = length << 1;
  return scramble(hash);
}

export function writeStaged(out: ByteWriter, text: string): void {
  if (staged[0] === NOT_STAGED) return out.string(text);
  const at = out.claim(STAGED_BYTES);
  const { view } = out;
  view.setInt32(at, words[0], true);
  view.setInt32(at + 4, words[1], true);
  view.setInt32(at + 8, words[2], true);
  view.setInt32(at + 12, words[3], true);
  if (text.length >= STAGED_BYTES / 2)
    for (let word = 4; word < 8; word++) view.setInt32(at + 4 * word, words[word], true);
  out.length = at + 1 + text.length;
}
