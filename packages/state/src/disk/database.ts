import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { RootDatabase, RootDatabaseOptions } from 'lmdb';
import { throughGate } from './write-gate.ts';

/** Where the entries with one hash lie. Addresses are ordered by table, then time, then hash without its sign. */
export interface Address {
  /** Odd for a table with panes. The others all have the time 0, which is not stored. */
  readonly table: number;
  readonly time: number;
  readonly hash: number;
}

/** Bytes that are read from it are valid until the next read, and may lie in a longer buffer. */
export type Database = Omit<RootDatabase<Uint8Array>, 'getBinaryFast' | 'getRange' | 'putSync' | 'removeSync'> & {
  getBinaryFast(address: Address): Uint8Array | undefined;
  getRange(options: { start: Address }): Iterable<{ key: Address; value: Uint8Array }>;
  putSync(address: Address, bytes: Uint8Array): void;
  removeSync(address: Address): void;
};

/** Only address space, and it grows. But each earlier map stays, and counts as the process's memory once more. */
const FIRST_MAP_BYTES = 2 ** 34;
const PROBE_BYTES = 1 << 18;

export async function openDatabase(folder: string): Promise<Database> {
  const { open } = await import('lmdb');
  await requireSpace(folder);
  const asItIs = (bytes: Uint8Array): Uint8Array => bytes;
  const options = {
    noSubdir: false,
    noSync: true,
    noMemInit: true,
    noReadAhead: true,
    mapSize: FIRST_MAP_BYTES,
    keyEncoder: { writeKey: writeAddress, readKey: readAddress },
    // Unlike the binary encoding, this does not copy what is read.
    encoder: { encode: asItIs, decode: asItIs },
  };
  // Opening takes a write transaction too.
  return throughGate(() => open(folder, options as RootDatabaseOptions) as unknown as Database);
}

/** LMDB maps its lock file before that has any blocks, which on a full disk ends the process with SIGBUS. */
async function requireSpace(folder: string): Promise<void> {
  const probe = join(folder, 'probe');
  await writeFile(probe, new Uint8Array(PROBE_BYTES)).finally(() => rm(probe, { force: true }));
}

const SIGN = 1 << 31;
const float = new DataView(new ArrayBuffer(8));

function writeAddress({ table, time, hash }: Address, bytes: Uint8Array, start: number): number {
  let at = writeInt(bytes, start, table);
  if (table & 1) {
    // Floats are ordered like their bytes once the sign is flipped, and every bit of a negative one. -0 becomes 0.
    float.setFloat64(0, time + 0);
    const flip = float.getInt32(0) >> 31;
    at = writeInt(bytes, at, float.getInt32(0) ^ (flip | SIGN));
    at = writeInt(bytes, at, float.getInt32(4) ^ flip);
  }
  return writeInt(bytes, at, hash);
}

function readAddress(bytes: Uint8Array, start: number): Address {
  const table = readInt(bytes, start);
  if (!(table & 1)) return { table, time: 0, hash: readInt(bytes, start + 4) };
  const high = readInt(bytes, start + 4);
  const flip = ~high >> 31;
  float.setInt32(0, high ^ (flip | SIGN));
  float.setInt32(4, readInt(bytes, start + 8) ^ flip);
  return { table, time: float.getFloat64(0), hash: readInt(bytes, start + 12) };
}

function writeInt(bytes: Uint8Array, at: number, value: number): number {
  for (let i = 0; i < 4; i++) bytes[at + i] = value >> (24 - 8 * i);
  return at + 4;
}

function readInt(bytes: Uint8Array, at: number): number {
  return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
}
