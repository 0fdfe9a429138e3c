// What a subtask tells about its steps. Counts go to shared memory after each turn, where a thread that is blocked
// cannot hide them. What changes slowly, or is no number, is read between turns and sent as a message.

import type { Clock, OperatorStatus, PlanNode, StepSample, TimeReport } from '@millrace/core';
import type { Chain } from '../chain/chain.ts';
import type { Sender } from '../exchange/sender.ts';
import type { StepHooks } from '../hooks/step-hooks.ts';
import { COUNTER, STEP_COUNTER, stepCountersOf } from '../subtask/counters.ts';
import type { Input } from '../subtask/input.ts';
import { SourceInput } from '../subtask/source-input.ts';
import type { SubtaskState } from '../subtask/subtask-state.ts';
import type { Placement } from '../subtask/wiring.ts';
import type { Exchange } from '../topology.ts';
import type { Gauges, LaneSample } from './gauges.ts';
import type { Latency } from './latency.ts';
import { laneSamples } from './splits.ts';

const SPLITS_NAMED = 3;

interface Watched {
  readonly chain: Chain;
  readonly input: Input;
  readonly senders: readonly [Exchange, Sender][];
  readonly state: SubtaskState;
  readonly hooks: StepHooks;
  readonly latency: Latency;
  readonly clock: Clock;
  readonly timeReport: TimeReport;
  readonly counters: Float64Array;
}

export class SubtaskSignals {
  private readonly placement: Placement;
  private readonly watched: Watched;
  private readonly steps: readonly { node: number; planNode: PlanNode; counters: Float64Array }[];

  constructor(placement: Placement, watched: Watched) {
    const { topology, deployment, vertex, subtask } = placement;
    this.placement = placement;
    this.watched = watched;
    this.steps = vertex.nodes.map((node) => ({
      node,
      planNode: topology.plan.nodes[node],
      counters: stepCountersOf(topology, deployment.counters, node, subtask),
    }));
  }

  publish(): void {
    const { chain, input, senders, timeReport, counters } = this.watched;
    let written = 0;
    for (const { node, planNode, counters: own } of this.steps) {
      const edge = planNode.isChained ? planNode.inputs[0] : undefined;
      own[STEP_COUNTER.recordsIn] = edge ? chain.meters.of(edge.from, edge.sideOutput).count : input.recordsIn;
      own[STEP_COUNTER.recordsOut] = chain.meters.totalOf(node);
      if (planNode.work.kind === 'sink') written += own[STEP_COUNTER.recordsOut];
    }
    counters[COUNTER.recordsIn] = input.recordsIn;
    counters[COUNTER.bytesIn] = input.bytesIn;
    counters[COUNTER.recordsOut] = senders.reduce((sum, [, sender]) => sum + sender.recordsSent, written);
    counters[COUNTER.bytesOut] = senders.reduce((sum, [, sender]) => sum + sender.bytesSent, 0);
    counters[COUNTER.watermark] = Number.isNaN(timeReport.watermark) ? input.watermark : timeReport.watermark;
    counters[COUNTER.laggingLane] = timeReport.laggingLane;
    counters[COUNTER.disorder] = timeReport.disorder;
    counters[COUNTER.strayTimestamps] = timeReport.strayTimestamps;
  }

  /** Called by a timer, which cannot run while anything blocks the thread. */
  noteThreadAlive(): void {
    this.watched.counters[COUNTER.threadAliveAt] = Date.now();
  }

  /** At a barrier: what the sinks have written so far is committed with its checkpoint. */
  notePrepared(): void {
    for (const { counters } of this.steps) counters[STEP_COUNTER.prepared] = counters[STEP_COUNTER.recordsOut];
  }

  read(): Gauges {
    const { vertex, subtask, deployment } = this.placement;
    const { input, senders } = this.watched;
    const lanes = this.lanes();
    return {
      vertex: vertex.index,
      subtask,
      steps: this.steps.map(({ node, planNode }) => this.gaugesOf(node, planNode)),
      splits: lanes && {
        total: (input as SourceInput).splitCount,
        unfinished: lanes.length,
        idle: lanes.filter(({ isIdle }) => isIdle).length,
        lanes: lanes.slice(0, SPLITS_NAMED),
      },
      input: deployment.stage && { extent: input.extent?.(), round: input.round },
      keys: senders.flatMap(
        ([{ consumer }, { keys, recordsSent }]) => keys?.read(consumer.nodes[0], recordsSent) ?? [],
      ),
    };
  }

  /** Of a source: its unfinished splits, the furthest behind first. */
  lanes(): LaneSample[] | undefined {
    const { input, chain, clock } = this.watched;
    if (!(input instanceof SourceInput)) return undefined;
    const times = [...chain.operators]
      .map(([node, operator]) => (chain.followsMerger(node) ? undefined : operator.status?.().lanes))
      .find((lanes) => lanes !== undefined);
    return laneSamples(input, times, clock.now());
  }

  private gaugesOf(node: number, { work, state: spec }: PlanNode): Partial<StepSample> {
    const { chain, state, hooks, latency, clock } = this.watched;
    const status: OperatorStatus = chain.operators.get(node)?.status?.() ?? {};
    const { timestamps, isIdle, openCalls } = status;
    const wait = hooks.waiting?.node === node ? hooks.waiting : status.waiting;
    const gauges = {
      ...{ timestamps, isIdle, openCalls },
      state: spec && state.steps.get(node)!.size(),
      nextEventTime: ifFinite(status.nextEventTime),
      nextProcessingTime: ifFinite(status.nextProcessingTime),
      waiting: wait && { on: wait.on, ms: Math.max(0, clock.now() - wait.since) },
      latency: work.kind === 'sink' ? latency.read() : undefined,
    };
    return Object.fromEntries(Object.entries(gauges).filter(([, value]) => value !== undefined));
  }
}

function ifFinite(time: number | undefined): number | undefined {
  return Number.isFinite(time) ? time : undefined;
}
