// One execution's late and skipped records: a file of JSON lines, which appears with the first of them.
//
// With checkpoints they are committed like any output. Those between two barriers go to a hidden part, which is added
// to the file at a fixed offset once its checkpoint is complete. Doing that twice gives the same file.

import { randomBytes } from 'node:crypto';
import { appendFileSync, createReadStream, existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { open, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { hideSecretsInJson } from '@millrace/core';
import { localFiles, unlessMissing } from '@millrace/files';
import type { DroppedRecord } from '../deployment.ts';
import type { StoredDrops } from '../storage/manifest.ts';
import type { Splits } from './splits.ts';

interface Part {
  readonly file: string;
  bytes: number;
  late: number;
  skipped: number;
}

/** Where parts last until they are committed, and after. */
export interface DropStore {
  /** A new path on this machine, in which to gather a part of `file`. */
  newPart(file: string): string;
  /** Makes a part outlast a crash, still hidden. */
  keep(part: string, file: string): Promise<void>;
  commit(drops: StoredDrops): Promise<void>;
  /** Removes what no checkpoint holds. */
  discardUncommitted(file: string): Promise<void>;
}

const LOCAL_STORE: DropStore = {
  newPart: (file) => join(dirname(file), `.${basename(file)}.${randomBytes(6).toString('hex')}`),
  keep: syncFile,
  commit: commitDrops,
  discardUncommitted: discardUncommittedDrops,
};

/** Any address but a path is in a host's storage. */
export function storeOf(file: string, hosts: DropStore | undefined): DropStore {
  return hosts && !isAbsolute(file) ? hosts : LOCAL_STORE;
}

export interface DropsOptions {
  readonly hostsStore?: DropStore;
  readonly isTransactional: boolean;
  /** The size at which the file is set aside. */
  readonly fileBytes: number;
  /** Is told of the first that this attempt drops. */
  readonly onFirst: (record: DroppedRecord, file: string) => void;
}

export function noDrops(file: string): StoredDrops {
  return { file, length: 0, parts: [], late: 0, skipped: 0, disorder: 0 };
}

/** A folder that was copied or restored elsewhere must not write to the original. Records that stayed are added to. */
export function followedTo(folder: string, drops: StoredDrops): StoredDrops {
  const moved = (file: string): string => join(folder, basename(file));
  const files = [drops, ...drops.parts].map(({ file }) => moved(file));
  if (drops.length > 0 && !files.some((file) => existsSync(file))) return drops;
  const parts = drops.parts.map((part) => ({
    ...part,
    file: moved(part.file),
    setAside: part.setAside && moved(part.setAside),
  }));
  return { ...drops, file: moved(drops.file), parts };
}

export class DroppedRecords {
  /** What the next checkpoint will hold, apart from the open parts. */
  private prepared: StoredDrops;
  /** By the barrier that their records came after. */
  private readonly openParts = new Map<number, Part>();
  private readonly splits: Splits;
  private readonly store: DropStore;
  private readonly isTransactional: boolean;
  private readonly fileBytes: number;
  private onFirst: DropsOptions['onFirst'] | undefined;

  constructor(start: StoredDrops, splits: Splits, { hostsStore, isTransactional, fileBytes, onFirst }: DropsOptions) {
    this.prepared = { ...start, parts: [] };
    this.splits = splits;
    this.store = storeOf(start.file, hostsStore);
    this.isTransactional = isTransactional || this.store === hostsStore;
    this.fileBytes = fileBytes;
    this.onFirst = onFirst;
  }

  append(records: readonly DroppedRecord[], afterBarrier: number): void {
    const { file } = this.prepared;
    this.onFirst?.(records[0], file);
    this.onFirst = undefined;
    let part = this.openParts.get(afterBarrier);
    if (!part) {
      part = { file: this.isTransactional ? this.store.newPart(file) : file, bytes: 0, late: 0, skipped: 0 };
      mkdirSync(dirname(part.file), { recursive: true });
      this.openParts.set(afterBarrier, part);
    }
    const lines = records.map(({ reason, operator, details, origin, position = this.splits.locate(origin), json }) => {
      const about = JSON.stringify({ reason, operator, ...details, position });
      return `${about.slice(0, -1)},"record":${json}}\n`;
    });
    const bytes = Buffer.from(hideSecretsInJson(lines.join('')));
    appendFileSync(part.file, bytes);
    part.bytes += bytes.length;
    for (const { reason } of records) part[reason]++;
    if (!this.isTransactional && statSync(file).size >= this.fileBytes) {
      const { late, skipped } = [...this.openParts.values()].reduce(addCounts, this.prepared);
      renameSync(file, setAsideName(file, late + skipped));
    }
  }

  /** Makes the records before this checkpoint's barriers durable, and gives what its manifest holds of them. */
  async prepare(checkpointId: number, disorder: number): Promise<StoredDrops> {
    for (const [afterBarrier, part] of [...this.openParts].sort(([a], [b]) => a - b)) {
      if (afterBarrier >= checkpointId) break;
      const { file, length, parts, late, skipped } = this.prepared;
      if (this.isTransactional) await this.store.keep(part.file, file);
      const setAside = length >= this.fileBytes ? setAsideName(file, late + skipped) : undefined;
      const offset = setAside === undefined ? length : 0;
      this.prepared = {
        ...this.prepared,
        ...addCounts(this.prepared, part),
        length: offset + part.bytes,
        parts: this.isTransactional ? [...parts, { file: part.file, offset, setAside }] : [],
      };
      this.openParts.delete(afterBarrier);
    }
    return (this.prepared = { ...this.prepared, disorder: Math.max(disorder, this.prepared.disorder) });
  }

  /** What the file has, for a job that ends with no final checkpoint. */
  async soFar(disorder: number): Promise<StoredDrops> {
    return this.prepare(this.isTransactional ? 0 : Infinity, disorder);
  }

  /** All that `prepare` has given is committed. */
  noteCommitted(): void {
    this.prepared = { ...this.prepared, parts: [] };
  }
}

async function syncFile(file: string): Promise<void> {
  const handle = await open(file, 'r+');
  await handle.sync().finally(() => handle.close());
  await localFiles.syncFolder(dirname(file));
}

type Counts = Pick<StoredDrops, 'late' | 'skipped'>;

function addCounts(a: Counts, b: Counts): Counts {
  return { late: a.late + b.late, skipped: a.skipped + b.skipped };
}

/** By the number of records so far. Digits sort before letters, so the names stay in the order of the records. */
function setAsideName(file: string, records: number): string {
  return file.replace(/jsonl$/, `${String(records).padStart(15, '0')}.jsonl`);
}

export async function commitDrops({ file, parts }: StoredDrops): Promise<void> {
  for (const part of parts.filter((part) => existsSync(part.file))) {
    if (part.setAside !== undefined && !existsSync(part.setAside))
      await rename(file, part.setAside).catch(unlessMissing);
    const target = await open(file, 'a');
    try {
      await target.truncate(Math.min(part.offset, (await target.stat()).size));
      for await (const chunk of createReadStream(part.file)) await target.appendFile(chunk as Buffer);
      await target.sync();
    } finally {
      await target.close();
    }
    await localFiles.syncFolder(dirname(file));
    await rm(part.file);
  }
}

async function discardUncommittedDrops(file: string): Promise<void> {
  const names = (await readdir(dirname(file)).catch(unlessMissing)) ?? [];
  for (const name of names)
    if (name.startsWith(`.${basename(file)}.`)) await rm(join(dirname(file), name), { force: true });
}
