// Runs the stages of one attempt in turn, on the same threads.

import type { Commits } from '../coordinator/commits.ts';
import { commitDrops, type DroppedRecords } from '../coordinator/dropped-records.ts';
import type { Barrier, Command, SubtaskSnapshot } from '../deployment.ts';
import type { Vertex } from '../topology.ts';
import type { StageSetup } from './stage.ts';
import type { Stages } from './stages.ts';

export interface StageRunnerOptions {
  readonly stages: Stages;
  readonly commits: Commits;
  readonly dropped: DroppedRecords;
  readonly deploy: (vertices: readonly Vertex[], stage: StageSetup) => void;
  readonly broadcast: (command: Command) => void;
  readonly onAllDone: () => void;
  readonly stop: AbortSignal;
}

/** It asks finished subtasks for what they have prepared. */
const END_OF_STAGE: Barrier = { id: 1, baseId: 0, isAligned: true, halts: false, isSavepoint: false, isFinal: true };

export class StageRunner {
  /** Settles when no stage is in the middle of being recorded as finished. */
  settling: Promise<void> = Promise.resolve();
  private readonly options: StageRunnerOptions;
  private snapshots: SubtaskSnapshot[] = [];

  constructor(options: StageRunnerOptions) {
    this.options = options;
  }

  startNext(): void {
    const { stages, commits, deploy, onAllDone, stop } = this.options;
    if (stop.aborted) return;
    if (stages.current) return deploy(stages.current, stages.setUp());
    for (const { steps } of stages.snapshots) for (const { node, prepared } of steps) commits.add(node, prepared);
    onAllDone();
  }

  noteInputEnded(): void {
    this.options.broadcast({ type: 'checkpoint', barrier: END_OF_STAGE });
  }

  async takeSnapshot(snapshot: SubtaskSnapshot): Promise<void> {
    const { stages, stop } = this.options;
    const subtaskCount = stages.current!.reduce((sum, { parallelism }) => sum + parallelism, 0);
    if (stop.aborted || this.snapshots.push(snapshot) < subtaskCount) return;
    await (this.settling = this.finishStage());
    this.startNext();
  }

  /** The subtasks' answers to the job's last checkpoint, which they gave when their stages ended. */
  lastSnapshots(checkpointId: number): SubtaskSnapshot[] {
    return this.options.stages.snapshots.map((snapshot) => ({
      ...snapshot,
      checkpointId,
      steps: snapshot.steps.map((step) => ({ ...step, prepared: [] })),
    }));
  }

  private async finishStage(): Promise<void> {
    const { stages, dropped } = this.options;
    const drops = await dropped.prepare(END_OF_STAGE.id, 0);
    await commitDrops(drops);
    dropped.noteCommitted();
    stages.noteFinished(this.snapshots.splice(0), { ...drops, parts: [] });
  }
}
