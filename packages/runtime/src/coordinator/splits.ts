import { type Position, type RecoverySettings, type SourceContext, toFailure } from '@millrace/core';
import type { AssignedSplit, Command, Origin, Report, SplitProgress } from '../deployment.ts';
import type { LaneSample } from '../signals/gauges.ts';
import type { StoredDiscovery, StoredSplit } from '../storage/manifest.ts';
import type { Topology, Vertex } from '../topology.ts';
import { inputsOf } from '../vertex-inputs.ts';
import { onBehalfOf, warnerOf } from './blame.ts';
import { Discovery } from './discovery.ts';
import type { ExecutionContext } from './execution-context.ts';
import { PositionNotices } from './position-notices.ts';
import type { Recovered } from './recovery.ts';
import { SourceSplits } from './source-splits.ts';

/** The sources as a checkpoint's trigger finds them. Splits that are found later are not part of it. */
export interface SplitsAtTrigger {
  toStored(vertex: number, splits: readonly SplitProgress[]): StoredSplit[];
  discoveryOf(node: number): StoredDiscovery | undefined;
  /** The checkpoint is stored, with these splits by node and subtask. */
  completed(parts: readonly (readonly { readonly splits: readonly StoredSplit[] }[])[]): void;
}

interface Entry {
  readonly node: number;
  readonly splits: SourceSplits;
  discovery?: Discovery;
  notices?: PositionNotices;
}

/**
 * The coordinator's side of all of a job's sources. A split goes to its subtask by the same way as barriers, so a
 * checkpoint finds each that was known at its trigger either there or finished.
 */
export class Splits {
  /** Whether a source has started at the present, which no checkpoint holds yet. */
  hasUnstoredStart = false;
  /** By vertex. */
  private readonly sources: ReadonlyMap<number, Entry>;
  private readonly topology: Topology;
  private readonly closing = new AbortController();

  constructor(topology: Topology) {
    const sources = topology.vertices.flatMap((vertex) => {
      const { work } = topology.plan.nodes[vertex.nodes[0]];
      return work.kind === 'source' ? { vertex, source: work.source } : [];
    });
    this.topology = topology;
    this.sources = new Map(
      sources.map((each, ordinal) => [
        each.vertex.index,
        { node: each.vertex.nodes[0], splits: new SourceSplits({ ...each, ordinal, sourceCount: sources.length }) },
      ]),
    );
  }

  /** Takes each source's unfinished splits from the checkpoint, and asks the source for what that leaves open. */
  async assign(execution: ExecutionContext, { restore, commits }: Recovered): Promise<void> {
    const { signal } = this.closing;
    for (const entry of this.sources.values()) {
      const { node, splits } = entry;
      const { source, vertex } = splits;
      const context = {
        jobName: this.topology.plan.name,
        owner: commits.owners[node],
        warn: warnerOf(execution, node),
        signal,
        checkpoints: placeOfCheckpoints(execution.settings),
      };
      const restored = restore?.byNode.get(node);
      const known = restored ?? execution.firstSplits.get(node);
      if (signal.aborted) return;
      if (known) splits.restore(known);
      if (source.checkpointed) entry.notices = new PositionNotices(source, context);
      if (source.discover) entry.discovery = new Discovery(splits, context, known?.discovery?.memo);
      await onBehalfOf(this.topology, node, async () => {
        if (entry.discovery) await entry.discovery.look();
        else if (!known) splits.list(await source.splits!(vertex.parallelism, context));
      });
      // A listing that was cut short by a stop is not one.
      if (!source.startsAtPresent || restored || entry.discovery?.isOver) continue;
      const subtasks = splits.lanes.map((own) => ({ splits: own.map((split) => splits.toStored(split)) }));
      execution.firstSplits.set(node, { subtasks, discovery: entry.discovery?.stored });
      this.hasUnstoredStart = true;
    }
  }

  /** Once the subtasks are deployed. It settles only by failing, or when discovery has been stopped. */
  async discover(broadcast: (command: Command) => void): Promise<void> {
    const running = Array.from(this.sources.values(), ({ node, discovery }) =>
      onBehalfOf(this.topology, node, () => discovery?.run((added) => broadcast({ type: 'add-splits', ...added }))),
    );
    await Promise.all(running);
  }

  stopDiscovering(): void {
    for (const { discovery } of this.sources.values()) discovery?.stop();
  }

  noteAdded(vertex: number): Promise<void> {
    return this.sources.get(vertex)!.discovery!.noteAdded();
  }

  noteEnded({ vertex, subtask, lane, progress }: Report & { type: 'split-ended' }): void {
    const { splits, discovery, notices } = this.sources.get(vertex)!;
    const { split } = splits.end(subtask, lane);
    notices?.ended.push({ split, progress });
    if (!splits.hasUnfinished) discovery?.lookSoon();
  }

  atTrigger(): SplitsAtTrigger {
    const marks = Array.from(this.sources.values(), (entry) => ({
      ...entry,
      discovered: entry.discovery?.stored,
      endedCount: entry.notices?.ended.length ?? 0,
    }));
    return {
      toStored(vertex, progress) {
        const mark = marks.find(({ splits }) => splits.vertex.index === vertex);
        const stored = progress.map((split) => mark!.splits.toStored(split));
        return stored.filter(({ index }) => index < (mark!.discovered?.count ?? Infinity));
      },
      discoveryOf: (node) => marks.find((mark) => mark.node === node)?.discovered,
      completed(parts) {
        for (const { node, notices, endedCount } of marks)
          notices?.tell(
            parts[node].flatMap(({ splits }) => splits),
            endedCount,
          );
      },
    };
  }

  async close(): Promise<void> {
    this.stopDiscovering();
    for (const { notices } of this.sources.values()) await notices?.finish();
    this.closing.abort();
    await Promise.all(
      Array.from(this.sources.values(), ({ node, splits }) =>
        onBehalfOf(this.topology, node, () => splits.source.close?.()),
      ),
    );
  }

  /** By subtask. */
  assignedTo({ index, parallelism }: Vertex): readonly (readonly AssignedSplit[])[] {
    const lanes = this.sources.get(index)?.splits.lanes;
    return Array.from({ length: parallelism }, (_, subtask) => [...(lanes?.[subtask] ?? [])]);
  }

  /** Whether the vertex, or one upstream of it, has a subtask that reads several splits one after another. */
  areReadInTurn(vertex: Vertex): boolean {
    const splits = this.sources.get(vertex.index)?.splits;
    if (splits) return splits.source.bounded && splits.lanes.some(({ length }) => length > 1);
    return inputsOf(this.topology, vertex).some(({ producer }) => this.areReadInTurn(producer));
  }

  /** Those that will never have one. */
  subtasksWithNone({ index }: Vertex): number[] {
    const splits = this.sources.get(index)?.splits;
    if (!splits || splits.source.discover) return [];
    return splits.lanes.flatMap(({ length }, subtask) => (length === 0 ? subtask : []));
  }

  /** Names a subtask's lane: one of its splits or, away from a source, a channel. */
  describeLane(vertex: number, subtask: number, lane: number): string {
    const splits = this.sources.get(vertex)?.splits;
    const assigned = splits?.lanes[subtask].at(lane);
    return assigned ? splits!.describe(assigned.id) : `input channel ${lane}`;
  }

  named<T extends LaneSample>(
    vertex: number,
    subtask: number,
    { lane, ...sample }: T,
  ): Omit<T, 'lane'> & { name: string } {
    return { name: this.describeLane(vertex, subtask, lane), ...sample };
  }

  locate(origin: Origin | undefined): Position | undefined {
    if (!origin || origin.split < 0) return undefined;
    return [...this.sources.values()][origin.split % this.sources.size].splits.locate(origin.split, origin.index);
  }
}

export async function tellSourcesOfEnd(execution: ExecutionContext): Promise<void> {
  for (const [node, { work }] of execution.topology.plan.nodes.entries()) {
    const warn = warnerOf(execution, node);
    try {
      if (work.kind === 'source') await work.source.ended?.({ warn });
    } catch (error) {
      warn(toFailure(error).message);
    }
  }
}

function placeOfCheckpoints({ checkpoints, checkpointDir }: RecoverySettings): SourceContext['checkpoints'] {
  return !checkpoints ? 'nowhere' : checkpointDir === null ? 'in memory' : 'in storage';
}
