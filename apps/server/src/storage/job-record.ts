// What a later server needs to resume a job: its code, and a file of its versions. That file's name says whether the
// job is to be resumed, because a rename is atomic and works on a full disk.

import { createHash } from 'node:crypto';
import { existsSync, renameSync } from 'node:fs';
import { mkdir, open, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import type { Bundle, LaunchOptions } from '@millrace/launcher';
import type { JobVersion } from '@millrace/protocol';

const FORMAT = 2;
export const CODE_DIR = 'code';

/** `stopping` awaits the savepoint that is to end it; `halted` has failed or was cancelled. */
const STANDINGS = ['running', 'stopping', 'halted', 'finished'] as const;
export type Standing = (typeof STANDINGS)[number];

type Recovery = 'restoreFrom' | 'allowNonRestoredState' | 'checkpointInterval' | 'stateBackend';

export interface JobSpec extends Pick<LaunchOptions, 'cwd' | 'args' | 'parallelism' | 'memoryLimit' | Recovery> {
  readonly name?: string;
  readonly isDemo?: boolean;
  /** It gives its changes to a session of the SQL gateway, and so runs once. */
  readonly isQuery?: boolean;
}

export interface StoredCode extends Bundle {
  /** Stands for `code` in the digest, where the same work may compile to different code. */
  readonly identity?: string;
  readonly sql?: { readonly script: string; readonly hidesSecrets: boolean; readonly plan: string };
}

export interface Version extends Pick<JobVersion, 'version' | 'time' | 'cause' | 'status' | 'code'> {
  readonly spec: JobSpec;
  /** Versions of one lineage share a checkpoint folder. Only going back to a savepoint begins another. */
  readonly lineage: number;
  /** Where a rollback leads. */
  readonly previous?: number;
  /** For a trial: the checkpoint that it starts from, and whether the job had ended. */
  readonly trial?: { readonly after: number | null; readonly hadEnded: boolean };
  /** The state that it left: a savepoint, or else the checkpoint folder of a lineage that ended with it. */
  readonly savepoint?: string;
  readonly failure?: string;
}

export interface JobRecord {
  readonly submitTime: number;
  /** Given, or else that of its first execution. Undefined until that is known. */
  readonly name?: string;
  /** It was stopped with its event time at its end, and cannot go on. */
  readonly isDrained?: boolean;
  /** Oldest first. */
  readonly versions: readonly Version[];
}

export function recordFile(folder: string, standing: Standing): string {
  return join(folder, `${standing}.json`);
}

/** Undefined for a job that was never stored whole. */
export function standingOf(folder: string): Standing | undefined {
  return STANDINGS.find((standing) => existsSync(recordFile(folder, standing)));
}

/** Takes effect at once, so that changes keep their order, and resolves once that would survive a power cut. */
export async function setStanding(folder: string, standing: Standing): Promise<void> {
  const present = standingOf(folder);
  if (present === undefined || present === standing) return;
  renameSync(recordFile(folder, present), recordFile(folder, standing));
  await syncFolder(folder);
}

/** Keeps the job's standing. Calls for one job must not overlap. */
export async function storeRecord(folder: string, record: JobRecord): Promise<void> {
  const draft = join(folder, 'draft.json');
  await writeFile(draft, JSON.stringify({ format: FORMAT, ...record }, null, 2), { flush: true });
  renameSync(draft, recordFile(folder, standingOf(folder) ?? 'running'));
  await Promise.all([syncFolder(folder), syncFolder(dirname(folder))]);
}

export async function loadRecord(folder: string): Promise<JobRecord> {
  const text = await readFile(recordFile(folder, standingOf(folder) ?? 'running'), 'utf8');
  const { format, ...record } = JSON.parse(text) as JobRecord & { format: unknown };
  if (format !== FORMAT) throw new Error(`Its format is version ${String(format)}, and this is version ${FORMAT}`);
  return followedTo(folder, record);
}

/** The state that versions left in the job's folder has gone with it, if the data folder was moved or copied since. */
export function followedTo(folder: string, record: JobRecord): JobRecord {
  const own = sep + join(basename(dirname(folder)), basename(folder)) + sep;
  const versions = record.versions.map((version) => {
    const { savepoint } = version;
    if (savepoint === undefined || !isAbsolute(savepoint) || !savepoint.includes(own)) return version;
    return { ...version, savepoint: join(folder, savepoint.split(own).at(-1)!) };
  });
  return { ...record, versions };
}

export function digestOf({ code, identity = code, files = {} }: StoredCode): string {
  const content = JSON.stringify([identity, Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1))]);
  return createHash('sha256').update(content).digest('hex').slice(0, 32);
}

export async function storeCode(folder: string, digest: string, bundle: Bundle): Promise<void> {
  const [codeDir, draft] = [join(folder, CODE_DIR), join(folder, CODE_DIR, 'draft')];
  if (existsSync(join(codeDir, digest))) return;
  await mkdir(codeDir, { recursive: true });
  await writeFile(draft, JSON.stringify(bundle), { flush: true });
  renameSync(draft, join(codeDir, digest));
  await syncFolder(codeDir);
}

export async function loadCode(folder: string, digest: string): Promise<StoredCode> {
  return JSON.parse(await readFile(join(folder, CODE_DIR, digest), 'utf8')) as StoredCode;
}

export async function syncFolder(path: string): Promise<void> {
  // Windows cannot sync a folder.
  if (process.platform === 'win32') return;
  const folder = await open(path);
  await folder.sync().finally(() => folder.close());
}
