// Keys compare by value: scalars, dates, decimals, tuples and plain objects, whatever the order of their fields. As in a Map,
// NaN equals NaN and 0 equals -0.
//
// The hash decides a key's key group, and so where its stored state lies. It must never change.

import { refusePromise } from '../promises.ts';
import { canonicalDecimal, Decimal } from './decimal.ts';
import { type Fields, kindOf } from './kinds.ts';
import { isMoment, nanosecondsOf, Timestamp } from './timestamp.ts';

const MAX_KEY_DEPTH = 32;
export const STRING_SEED = 0x811c9dc5 | 0;
const SEED = { bigint: 1, date: 2, tuple: 3, object: 4, fraction: 5, decimal: 6 };

const doubleBits = new DataView(new ArrayBuffer(8));

/** A 32-bit hash. Throws if `key` is not a key. */
export function hashKey(key: unknown): number {
  if (typeof key === 'string') return hashString(key);
  if (typeof key === 'number') return hashNumber(key);
  return hashOther(key, 0);
}

function hashNumber(value: number): number {
  if ((value | 0) === value) return scramble(value | 0);
  if (Number.isNaN(value)) return scramble(SEED.fraction);
  doubleBits.setFloat64(0, value);
  return combine(combine(SEED.fraction, doubleBits.getInt32(0)), doubleBits.getInt32(4));
}

function hashString(text: string): number {
  let hash = STRING_SEED;
  for (let i = 0; i < text.length; i++) hash = hashUnit(hash, text.charCodeAt(i));
  return scramble(hash);
}

export function hashUnit(hash: number, unit: number): number {
  return Math.imul(hash ^ unit, 0x01000193);
}

function hashPart(part: unknown, depth: number): number {
  return typeof part === 'object' ? hashOther(part, depth + 1) : hashKey(part);
}

function hashOther(key: unknown, depth: number): number {
  if (Array.isArray(key) && depth < MAX_KEY_DEPTH) {
    let hash = SEED.tuple;
    for (let i = 0; i < key.length; i++) hash = combine(hash, hashPart(key[i], depth));
    return hash;
  }
  if (key === null || key === undefined || typeof key === 'boolean') return hashString(String(key));
  if (typeof key === 'bigint') return combine(SEED.bigint, hashString(key.toString(16)));
  const kind = typeof key === 'object' && depth < MAX_KEY_DEPTH ? kindOf(key) : 'unsupported';
  if (kind === 'date' || key instanceof Timestamp) return combine(SEED.date, hashNumber((key as Date).getTime()));
  if (kind === 'decimal') return combine(SEED.decimal, hashString(canonicalDecimal(key as Decimal)));
  if (kind !== 'plain' && kind !== 'bare') throw notAKey(key, depth);

  // A sum, so that the order of the fields does not count.
  let sum = SEED.object;
  for (const name in key) sum = (sum + combine(hashString(name), hashPart((key as Fields)[name], depth))) | 0;
  return scramble(sum);
}

function notAKey(key: unknown, depth: number): TypeError {
  refusePromise(key);
  const type = typeof key === 'object' ? (key as object).constructor?.name : typeof key;
  const what = depth < MAX_KEY_DEPTH ? `a ${type}` : `anything nested more than ${MAX_KEY_DEPTH} deep`;
  return new TypeError(`A key is a scalar, a date, or a tuple or plain object of those, and cannot hold ${what}`);
}

function combine(hash: number, part: number): number {
  return scramble((Math.imul(hash, 31) + part) | 0);
}

/** MurmurHash3's finaliser: each input bit affects each output bit. */
export function scramble(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

/** Both arguments have passed `hashKey`. */
export function keysEqual(a: unknown, b: unknown): boolean {
  return a === b || unidenticalKeysEqual(a, b);
}

function unidenticalKeysEqual(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return Object.is(a, b);
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b) || a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) if (!keysEqual(a[i], b[i])) return false;
    return true;
  }
  if (isMoment(a) || isMoment(b))
    return isMoment(a) && isMoment(b) && Object.is(+a, +b) && nanosecondsOf(a) === nanosecondsOf(b);
  if (a instanceof Decimal || b instanceof Decimal) return a instanceof Decimal && b instanceof Decimal && a.equals(b);
  let unmatched = Object.keys(b).length;
  for (const name in a) {
    if (!Object.hasOwn(b, name) || !keysEqual((a as Fields)[name], (b as Fields)[name])) return false;
    unmatched--;
  }
  return unmatched === 0;
}

/** Text that is the same for two keys exactly if they are equal. It is stored, so it must never change. */
export function canonicalKey(key: unknown): string {
  if (typeof key === 'string') return JSON.stringify(key);
  if (typeof key !== 'object' || key === null) return typeof key === 'bigint' ? `${key}n` : String(key);
  if (isMoment(key)) return `@${key.getTime()}${nanosecondsOf(key) > 0 ? `+${nanosecondsOf(key)}` : ''}`;
  if (key instanceof Decimal) return `${canonicalDecimal(key)}d`;
  if (Array.isArray(key)) return `[${Array.from(key, canonicalKey).join()}]`;
  const names = Object.keys(key).sort();
  return `{${names.map((name) => `${JSON.stringify(name)}:${canonicalKey((key as Fields)[name])}`).join()}}`;
}

export const MAX_KEY_GROUPS = 32_768;

export function keyGroupOf(hash: number, keyGroups: number): number {
  return ((hash >>> 16) * keyGroups) >>> 16;
}

/** Each subtask owns one contiguous range of key groups. */
export function subtaskOfKeyGroup(keyGroup: number, keyGroups: number, parallelism: number): number {
  return Math.floor((keyGroup * parallelism) / keyGroups);
}

/** The key groups from `first` up to `end`, of `total`. */
export interface KeyGroupRange {
  readonly first: number;
  readonly end: number;
  readonly total: number;
}

export function keyGroupsOfSubtask(subtask: number, total: number, parallelism: number): KeyGroupRange {
  const boundary = (subtask: number): number => Math.ceil((subtask * total) / parallelism);
  return { first: boundary(subtask), end: boundary(subtask + 1), total };
}

export function isInRange(hash: number, { first, end, total }: KeyGroupRange): boolean {
  const keyGroup = keyGroupOf(hash, total);
  return keyGroup >= first && keyGroup < end;
}
