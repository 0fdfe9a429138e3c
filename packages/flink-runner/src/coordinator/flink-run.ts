// Checkpoints as Flink keeps them. Where a run on one machine writes the manifest and then the head, this one hands the
// manifest to the keeper and waits for Flink to complete the checkpoint.

import { EventEmitter, once } from 'node:events';
import {
  filesOf,
  type Head,
  type Manifest,
  memoryStorage,
  type RunOfExecution,
  type StartingPoint,
} from '@millrace/runtime/hosting';
import type { Job } from '../host/job.ts';
import { manifestFrom, manifestToBytes } from '../host/manifests.ts';
import type { Connection } from '../wire/connection.ts';
import type { Locations, RestoredFiles } from '../wire/notes.ts';
import { KEEPER } from '../wire/packets.ts';
import type { FlinkCheckpoint } from './flink-checkpoints.ts';

/** What the keeper calls the checkpoint that the job started from. */
const RESTORED = 0;

interface Current extends FlinkCheckpoint {
  /** Of the files that are new in it, while they are not Flink's to delete. */
  readonly locations: Map<string, string>;
  manifest?: Manifest;
}

export class FlinkRun implements RunOfExecution {
  readonly journal: RunOfExecution['journal'];
  readonly store: RunOfExecution['store'];
  restoredFiles: RestoredFiles = [];
  private readonly jvm: Connection;
  private readonly ending: AbortSignal;
  private readonly marks = new EventEmitter();
  /** Of the files of the last checkpoint that completed. */
  private base: Locations = {};
  private current: Current | undefined;
  private uncommittedSavepoints: number[] = [];

  constructor(jvm: Connection, { runId, kept }: Job, ending: AbortSignal) {
    const start = { startedFrom: [], restoredExecution: null, wentBackTo: null };
    const leaveToFlink = (): Promise<void> => Promise.resolve();
    this.jvm = jvm;
    this.ending = ending;
    jvm.on('marked', ({ failure }) => this.marks.emit('marked', failure));
    this.journal = { setUps: {}, kept: { ...kept }, executions: [] };
    this.store = {
      head: { runId, latest: null, completed: [], isCommitted: true, ...start },
      storage: memoryStorage(),
      nextId: () => this.current!.id,
      putManifest: (manifest) => Promise.resolve(void (this.current!.manifest = manifest)),
      update: (change) => this.update(change),
      forget: leaveToFlink,
      prune: leaveToFlink,
    };
  }

  earlierResult(): Promise<undefined> {
    return Promise.resolve(undefined);
  }

  begin(): Promise<void> {
    return Promise.resolve();
  }

  async startingPoint(): Promise<StartingPoint> {
    const [{ locations, folder, isCommitted = false }, bytes] = await this.jvm.next('restored');
    const manifest = await manifestFrom(bytes);
    if (!manifest) return { from: [], isOwn: false };
    this.restoredFiles = filesOf(manifest.steps).map((file) => ({
      ...file,
      location: locations?.[file.name] ?? `at ${folder}/${file.name}`,
    }));
    const isSavepoint = manifest.drops === null;
    if (!isSavepoint) this.store.head = { ...this.store.head, latest: RESTORED, isCommitted };
    const path = folder ?? `Flink's ${isSavepoint ? 'savepoint' : 'checkpoint'} ${manifest.id}`;
    return { from: [{ manifest, storage: this.store.storage, path, isSavepoint, isCommitted }], isOwn: !isSavepoint };
  }

  async during<T>(checkpoint: FlinkCheckpoint, take: () => Promise<T>): Promise<T> {
    const current = (this.current = { ...checkpoint, locations: new Map() });
    try {
      return await take();
    } finally {
      this.current = undefined;
      this.discard([...current.locations.values()]);
    }
  }

  noteStored(checkpointId: number, locations: Locations): void {
    if (checkpointId !== this.current?.id) return this.discard(Object.values(locations));
    for (const [name, location] of Object.entries(locations)) this.current.locations.set(name, location);
  }

  private async update(change: Partial<Head>): Promise<void> {
    if (change.latest) await this.complete(this.current!);
    else if (change.isCommitted) await this.markCommitted();
    this.store.head = { ...this.store.head, ...change };
  }

  /** A sink cannot tell a repeated commit from a lost one once it has gone on, so that must outlast the JobManager. */
  private async markCommitted(): Promise<void> {
    const { latest, isCommitted } = this.store.head;
    const ids = [...this.uncommittedSavepoints.splice(0), ...(isCommitted ? [] : [latest!])];
    this.jvm.tell(KEEPER, { type: 'committed', ids, latest: latest! });
    const [failure] = (await once(this.marks, 'marked', { signal: this.ending })) as [string?];
    if (failure !== undefined) throw new Error(`Flink's checkpoint storage failed: ${failure}`);
  }

  private async complete({ id, purpose, manifest, locations, verdict }: Current): Promise<void> {
    const files = filesOf(manifest!.steps).map(({ name }) => ({
      name,
      location: locations.get(name) ?? this.base[name],
      isNew: locations.has(name),
    }));
    const isSavepoint = purpose !== 'checkpoint';
    // A savepoint has copies.
    if (!isSavepoint) locations.clear();
    const bytes = await manifestToBytes(isSavepoint ? asSavepoint(manifest!) : manifest!);
    this.jvm.tell(KEEPER, { type: 'manifest', id, files }, bytes);
    const failure = await verdict;
    if (failure) throw failure;
    if (isSavepoint) this.uncommittedSavepoints.push(id);
    // Flink does not restart from it, so its output waits for the next checkpoint, as that of a failed one does.
    if (purpose === 'savepoint') throw new Error('A savepoint commits nothing');
    this.base = Object.fromEntries(files.map(({ name, location }) => [name, location]));
  }

  private discard(locations: readonly string[]): void {
    if (locations.length > 0) this.jvm.tell(KEEPER, { type: 'discard', locations });
  }
}

/** Without what belongs to one run. */
function asSavepoint(manifest: Manifest): Manifest {
  return { ...manifest, steps: manifest.steps.map((step) => ({ ...step, owner: null })), stopsAt: null, drops: null };
}
