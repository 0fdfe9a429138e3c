import type { Agenda, AgendaOptions } from '../coordinator/agenda.ts';
import type { DropStore } from '../coordinator/dropped-records.ts';
import type { KnownSplits } from '../coordinator/source-splits.ts';
import type { Run } from '../restore/run.ts';
import type { CheckpointStore } from '../storage/checkpoint-store.ts';

export type Schedule = Pick<Agenda, 'request' | 'noteInputEnded' | 'run'>;

/** What an execution needs of the place where its checkpoints are kept. */
export interface RunOfExecution extends Pick<Run, 'journal' | 'earlierResult' | 'startingPoint' | 'begin'> {
  readonly store: Pick<CheckpointStore, 'head' | 'storage' | 'nextId' | 'putManifest' | 'update' | 'forget' | 'prune'>;
  readonly confirmHold?: Run['confirmHold'];
}

/** Another engine, which gives the threads a `Network`, decides when checkpoints are taken, and restarts the job. */
export interface Host {
  /** It keeps these from one attempt to the next. */
  readonly firstSplits: Map<number, KnownSplits>;
  /** Without an `address`, a new run's dropped records stay on this machine. */
  readonly drops: DropStore & { readonly address: string | undefined };
  schedule(options: AgendaOptions): Schedule;
}
