import { formatDuration, LONGEST_TIMER_MS, type Sink, type SinkOwner } from '@millrace/core';
import { digest } from '../digest.ts';
import { decode, type Encoded } from '../encoded.ts';
import type { StoredDrops, StoredStep } from '../storage/manifest.ts';
import type { Topology } from '../topology.ts';
import { onBehalfOf, warnerOf } from './blame.ts';
import { type DropStore, storeOf } from './dropped-records.ts';
import type { ExecutionContext } from './execution-context.ts';
import { DEFAULT_CHECKPOINTS } from './settings.ts';

/** The second phase of output: what subtasks have prepared, and making it visible or removing it. */
export class Commits {
  /** By node. */
  readonly owners: readonly string[];
  /** False while a stored checkpoint may hold work that is not committed, which must then be left alone. */
  isSettled = false;
  /** By node, in order. What came with a checkpoint that failed stays for the next. */
  private readonly prepared: Encoded[][];
  private readonly contexts: readonly SinkOwner[];
  private readonly topology: Topology;
  private readonly run: ExecutionContext['run'];
  private readonly timeout: number;
  private readonly droppedFile: string;
  private readonly hostsDrops: DropStore | undefined;
  private readonly stages: ExecutionContext['stages'];

  /** `own` is what this run stored earlier. A job from another's savepoint is another owner. */
  constructor(
    context: ExecutionContext,
    seed: string,
    own: ReadonlyMap<number, StoredStep> | undefined,
    droppedFile: string,
  ) {
    const { topology, settings } = context;
    this.topology = topology;
    this.run = context.run;
    this.timeout = (settings.checkpoints ?? DEFAULT_CHECKPOINTS).timeout;
    this.droppedFile = droppedFile;
    this.hostsDrops = context.host?.drops;
    this.stages = context.stages;
    const kept = topology.plan.nodes.map((_, node) => own?.get(node)?.owner);
    // A new sink may stand where one stood that has moved, and has kept its owner.
    const newOwner = (basis: unknown): string => {
      const owner = digest(basis).slice(0, 16);
      return kept.includes(owner) ? newOwner(owner) : owner;
    };
    this.owners = kept.map((owner, node) => owner ?? newOwner([seed, node]));
    this.contexts = this.owners.map((owner, node) => ({ owner, warn: warnerOf(context, node) }));
    this.prepared = topology.plan.nodes.map(() => []);
  }

  add(node: number, prepared: readonly Encoded[]): void {
    this.prepared[node].push(...prepared);
  }

  preparedOf(node: number): Encoded[] {
    return [...this.prepared[node]];
  }

  leavesOpen(node: number): boolean {
    const { work } = this.topology.plan.nodes[node];
    return work.kind === 'sink' && this.prepared[node].some((one) => work.sink.leavesOpen?.(decode(one)));
  }

  /** Commits all that has been added, and these dropped records. */
  async commit(drops: readonly StoredDrops[]): Promise<void> {
    for (const [node, sink] of this.sinks()) {
      const due = this.prepared[node].splice(0);
      if (due.length > 1 && sink.commitTogether)
        await onBehalfOf(this.topology, node, () => this.inTime(sink.commitTogether!(due.map(decode)), due.length));
      for (const work of due)
        await onBehalfOf(this.topology, node, () => this.inTime(sink.commit?.(decode(work), this.contexts[node])));
    }
    for (const part of drops) await storeOf(part.file, this.hostsDrops).commit(part);
  }

  recall(node: number, prepared: readonly Encoded[]): void {
    const { work } = this.topology.plan.nodes[node];
    if (work.kind === 'sink') for (const one of prepared) work.sink.recall?.(decode(one));
  }

  /** It has no timeout, since a sink may have all its output to copy. */
  async finish(): Promise<void> {
    for (const [node, sink] of this.sinks())
      await onBehalfOf(this.topology, node, () => sink.finish?.(this.contexts[node]));
  }

  /** No writer may be open. */
  async discardUncommitted(): Promise<void> {
    if (!this.isSettled) return;
    // A run that has taken over is the same owner, and what it has prepared must stay.
    await this.run.confirmHold?.();
    const waiting = this.stages?.waitingNodes ?? [];
    for (const [node, sink] of this.sinks().filter(([node]) => !waiting.includes(node))) {
      await onBehalfOf(this.topology, node, () => sink.discardUncommitted?.(this.contexts[node]));
    }
    await storeOf(this.droppedFile, this.hostsDrops).discardUncommitted(this.droppedFile);
  }

  async close(): Promise<void> {
    await Promise.all(this.sinks().map(([node, sink]) => onBehalfOf(this.topology, node, () => sink.close?.())));
  }

  /** No checkpoint can follow until a commit is done, so one that hangs is treated as an outage. */
  private async inTime(commit: void | Promise<void>, count = 1): Promise<void> {
    const timeout = this.timeout * count;
    let timer: NodeJS.Timeout | undefined;
    const tooLate = new Promise<never>((_, reject) => {
      const giveUp = (): void => reject(new Error(`The commit timed out after ${formatDuration(timeout)}`));
      timer = setTimeout(giveUp, Math.min(timeout, LONGEST_TIMER_MS));
    });
    await Promise.race([commit, tooLate]).finally(() => clearTimeout(timer));
  }

  private sinks(): [number, Sink<unknown>][] {
    return this.topology.plan.nodes.flatMap(({ work }, node) => (work.kind === 'sink' ? [[node, work.sink]] : []));
  }
}
