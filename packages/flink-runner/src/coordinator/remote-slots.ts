import { deserialize, serialize } from 'node:v8';
import {
  type Command,
  COUNTER,
  countersOf,
  type Deployment,
  type Report,
  type SubtaskSnapshot,
  type ThreadHandle,
  type Topology,
} from '@millrace/runtime/hosting';
import type { Connection } from '../wire/connection.ts';
import type { NoteOf, StoredPart } from '../wire/notes.ts';
import type { FlinkRun } from './flink-run.ts';
import { Probes } from './probes.ts';

interface Pending {
  readonly id: number;
  readonly abort: (reason: Error) => void;
  readonly heldBack: (() => void)[];
}

/** The attempt's threads: a Node process in each of the job's slots. */
export class RemoteSlots {
  private readonly jvm: Connection;
  private readonly run: FlinkRun;
  private readonly topology: Topology;
  private counters: SharedArrayBuffer | undefined;
  private pending: Pending | undefined;

  constructor(jvm: Connection, run: FlinkRun, topology: Topology) {
    this.jvm = jvm;
    this.run = run;
    this.topology = topology;
  }

  readonly start = (slots: number, onReport: (thread: number, report: Report) => void): ThreadHandle[] => {
    const { jvm } = this;
    const probes = new Probes();
    const take = ({ stored, probes: sent }: NoteOf<'report'>, bytes: Buffer, slot: number): void => {
      const report = deserialize(bytes) as Report;
      if (report.type === 'snapshot') this.noteStored(report.snapshot, stored!);
      if (report.type !== 'call' || report.call.type !== 'splits-added') return onReport(slot, report);
      probes.afterArrival(report.call.vertex, sent!, () => onReport(slot, report));
    };
    jvm.on('probe-arrived', ({ vertex }) => probes.noteArrival(vertex));
    // A report that has come already must wait until the attempt has been made.
    queueMicrotask(() => jvm.on('report', take));
    return Array.from({ length: slots }, (_, slot) => ({
      send: (command) => this.send(slot, command),
      dispose: () => Promise.resolve(),
    }));
  };

  /** Barriers come to the sources by another way than commands, so new splits could overtake one. They wait. */
  async during<T>(id: number, abort: Pending['abort'], take: () => Promise<T>): Promise<T> {
    const { heldBack } = (this.pending = { id, abort, heldBack: [] as Pending['heldBack'] });
    try {
      return await take();
    } finally {
      this.pending = undefined;
      for (const send of heldBack) send();
    }
  }

  private send(slot: number, command: Command): void {
    if (command.type === 'deploy') return this.deploy(slot, command.deployment);
    const send = (): void => this.jvm.tell(slot, { type: 'command' }, serialize(command));
    if (command.type === 'add-splits' && this.pending) this.pending.heldBack.push(send);
    else send();
  }

  /** The slot has shared memory of its own. */
  private deploy(slot: number, deployment: Deployment): void {
    this.counters = deployment.counters;
    const logs = deployment.subtasks.flatMap(({ restored }) => [...restored.values()].flatMap(({ logs }) => logs));
    const names = new Set(logs.flatMap(({ files }) => files));
    this.jvm.tell(
      slot,
      { type: 'command', files: this.run.restoredFiles.filter(({ name }) => names.has(name)) },
      serialize({ type: 'deploy', deployment: { ...deployment, doorbells: null, counters: null, alignment: null } }),
    );
  }

  private noteStored({ checkpointId, vertex, subtask }: SubtaskSnapshot, stored: StoredPart): void {
    countersOf(this.topology, this.counters!, vertex, subtask)[COUNTER.disorder] = stored.disorder;
    this.run.noteStored(checkpointId, stored.locations);
    if (stored.failure !== undefined && checkpointId === this.pending?.id)
      this.pending.abort(new Error(stored.failure));
  }
}
