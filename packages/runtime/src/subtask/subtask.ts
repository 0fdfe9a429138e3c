import { END_OF_TIME, type Operator, type PlanNode, type TimeReport } from '@millrace/core';
import { buildChain, type Chain } from '../chain/chain.ts';
import type { Barrier, NewSplits } from '../deployment.ts';
import type { ArrivedBarrier } from '../exchange/alignment.ts';
import type { Sender } from '../exchange/sender.ts';
import { StepHooks } from '../hooks/step-hooks.ts';
import { Latency } from '../signals/latency.ts';
import { SubtaskSignals } from '../signals/subtask-signals.ts';
import { inFrameOf } from '../signals/vertex-frame.ts';
import { Alarms } from './alarms.ts';
import { BufferTimeout } from './buffer-timeout.ts';
import { chainHost } from './chain-host.ts';
import { type Activity, COUNTER, countersOf, endActivity, setActivity, stepCountersOf } from './counters.ts';
import { SubtaskFlow } from './flow.ts';
import { Incidents } from './incidents.ts';
import type { Input } from './input.ts';
import { openOutlets, type Outlets } from './outlets.ts';
import { SubtaskState, type ThreadServices } from './subtask-state.ts';
import { Temporaries } from './temporaries.ts';
import { doorbellOf, openInput, type Placement } from './wiring.ts';

/** With fewer to a turn, holding records back gains nothing, so they go through the whole job at once. */
const FULL_FLOW_RECORDS = 100;

/** One parallel instance of a vertex. It never blocks: its thread calls `takeTurn` whenever it may have work. */
export class Subtask {
  /** Whether its last turn took many records. */
  isInFullFlow = false;
  /** Whether any subtask of its thread was in full flow in the last round. More input is then on its way. */
  isThreadSaturated = false;
  readonly placement: Placement;
  readonly chain: Chain;
  readonly state: SubtaskState;
  readonly hooks: StepHooks;
  readonly signals: SubtaskSignals;
  /** Works for about a millisecond, or until it cannot go on. Tells whether there was anything to do. */
  readonly takeTurn: () => boolean;
  private phase: 'running' | 'finishing' | 'finished' = 'running';
  private readonly flow: SubtaskFlow;
  private readonly input: Input;
  private readonly senders: readonly Sender[];
  private readonly spilling: Outlets['spilling'];
  private readonly reportStored: () => void;
  private readonly temporaries: Temporaries;
  private readonly incidents: Incidents;
  private readonly alarms: Alarms<number>;
  private readonly counters: Float64Array;
  private readonly unclosed: Operator[];
  private readonly bufferTimeout: BufferTimeout;
  private hasCheckedAlarms = false;
  /** Whether an operator may be holding results back, and whether it has done so for long enough. */
  private batch: 'ended' | 'open' | 'due' = 'ended';
  private readonly hasBatches: boolean;
  /** Those not passed yet. A source acts on them; so does a finished subtask, which no barrier can reach. */
  private readonly requestedBarriers: Barrier[] = [];
  private readonly newSplits: NewSplits[] = [];
  private readonly barrierIds = { passed: 0, halted: 0, resumed: 0 };

  constructor(placement: Placement, services: ThreadServices) {
    const { topology, deployment, vertex, subtask } = placement;
    const { coordinator, clock } = services;
    const doorbell = doorbellOf(deployment, subtask);
    const wakeThread = (): void => doorbell.ring();
    const flow = (this.flow = new SubtaskFlow(clock, wakeThread, placement.deployment.stage !== undefined));
    const counters = (this.counters = countersOf(topology, deployment.counters, vertex.index, subtask));
    const { nodes } = topology.plan;
    this.placement = placement;
    this.takeTurn = inFrameOf(vertex.id, () => this.work());
    this.incidents = new Incidents({
      ...{ coordinator, vertexId: vertex.id, subtask, flow, counters },
      stepCountersOf: (node: PlanNode) => stepCountersOf(topology, deployment.counters, nodes.indexOf(node), subtask),
    });
    const temporaries = (this.temporaries = new Temporaries(deployment.scratchDir, services.backend));
    const { senders, spilling, stored } = openOutlets(placement, { flow, incidents: this.incidents, temporaries });
    this.spilling = spilling;
    this.reportStored = () =>
      void (stored.size > 0 && coordinator.report({ type: 'stored', subtask, channels: stored }));
    this.senders = senders.map(([, sender]) => sender);
    this.state = new SubtaskState(placement, services, this.incidents);
    this.hooks = new StepHooks(placement, services, this.incidents);
    this.input = openInput(placement, {
      ...{ flow, coordinator, wakeThread, senders, incidents: this.incidents, hooks: this.hooks },
      ...{ requestedBarriers: this.requestedBarriers, newSplits: this.newSplits },
    });
    this.alarms = new Alarms(clock, wakeThread);
    this.bufferTimeout = new BufferTimeout(topology.plan.bufferTimeout, wakeThread);
    // The watermark stays NaN unless the chain assigns timestamps.
    const timeReport: TimeReport = { watermark: NaN, laggingLane: -1, disorder: 0, strayTimestamps: 0 };
    const { input: lanes, incidents, state, hooks, alarms } = this;
    const parts = { flow, lanes, timeReport, incidents, state, hooks, alarms, senders, temporaries };
    this.chain = buildChain(topology.plan, vertex.nodes, chainHost(placement, services, parts));
    this.unclosed = [...this.chain.operators.values()];
    this.hasBatches = this.unclosed.some((operator) => operator.endBatch);
    const latency = new Latency(senders.flatMap(([{ kind }, sender]) => (kind === 'pipelined' ? sender : [])));
    this.input.connect(this.chain, latency.pass);
    this.signals = new SubtaskSignals(placement, {
      ...parts,
      chain: this.chain,
      input: lanes,
      counters,
      latency,
      clock,
    });
    flow.waitFor(this.state.restore());
    flow.defer(() => flow.waitFor(this.hooks.open()));
    // Consumers first, since an operator may emit as soon as it is restored.
    for (const operator of this.unclosed.toReversed()) flow.defer(() => operator.restored?.());
    flow.defer(() => (counters[COUNTER.startTime] = Date.now()));
    this.signals.publish();
  }

  get isFinished(): boolean {
    return this.phase === 'finished';
  }

  private work(): boolean {
    const { flow, input } = this;
    flow.throwIfFailed();
    for (const pipe of this.spilling) pipe.forward();
    if (flow.isOutputFull) flow.isOutputFull = this.senders.filter((sender) => !sender.drain()).length > 0;
    if (this.noteActivity()) {
      if (this.bufferTimeout.isOverdue) this.flush();
      return false;
    }

    flow.beginTurn();
    input.beginTurn?.();
    this.counters[COUNTER.turnStartedAt] = flow.now;
    this.bufferTimeout.start(flow.now);
    this.hasCheckedAlarms = false;
    const recordsBefore = input.recordsIn;
    do flow.resume();
    while (!flow.isPaused && this.takeNext());
    this.isInFullFlow = input.recordsIn - recordsBefore >= FULL_FLOW_RECORDS;

    // Buffers wait to be filled only while there is more to put in them. A source in full flow has until its next turn
    // to get the batch that it is promised.
    const expectsMore = (this.isInFullFlow && input.isFetching) || this.isLingering;
    const hasNothingToDo = !(flow.isPaused || expectsMore) || flow.isOutputFull;
    if (hasNothingToDo || this.bufferTimeout.hasRunOut(flow.now)) this.flush();
    else if (flow.isWaiting || this.isLingering) this.bufferTimeout.watch();
    this.signals.publish();
    this.counters[COUNTER.turnStartedAt] = 0;
    this.noteActivity();
    return true;
  }

  requestBarrier(barrier: Barrier): void {
    if (barrier.id > this.barrierIds.passed) this.requestedBarriers.push(barrier);
  }

  addSplits(added: NewSplits): void {
    const { vertex, subtask } = this.placement;
    if (added.vertex === vertex.index && added.subtask === subtask) this.newSplits.push(added);
  }

  resume(barrierId: number): void {
    this.barrierIds.resumed = barrierId;
  }

  drain(): void {
    this.input.drain();
  }

  /** Releases everything, whether the subtask has finished or not. */
  async close(): Promise<void> {
    this.hooks.abort();
    this.bufferTimeout.reset();
    this.alarms.clear();
    this.input.close();
    this.incidents.flush();
    this.signals.publish();
    endActivity(this.counters);
    this.counters[COUNTER.turnStartedAt] = this.counters[COUNTER.threadAliveAt] = 0;
    this.state.close();
    await Promise.allSettled(this.closeOperators());
    this.temporaries.close();
    await this.hooks.close().catch(() => {});
  }

  private get isTakingInput(): boolean {
    return this.phase === 'running' && this.barrierIds.halted <= this.barrierIds.resumed;
  }

  /** A longer batch folds more changes into one, so under load it stays open until the buffer timeout. */
  private get isLingering(): boolean {
    return this.batch === 'open' && this.isThreadSaturated;
  }

  /** Starts on the next thing to do, if there is one. Nothing is deferred at this point. */
  private takeNext(): boolean {
    const { input } = this;
    if (this.isFinished && this.requestedBarriers.length > 0) {
      this.passBarrier({ barrier: this.requestedBarriers[0], reachedAt: Date.now() });
    } else if (!this.isTakingInput) return false;
    else if (!this.hasCheckedAlarms) this.ringAlarms();
    else if (this.batch === 'due') this.endBatch();
    else if (input.hasNews?.()) input.takeNews!(() => this.flush());
    else if (input.hasBarrier()) this.passBarrier(input.takeBarrier());
    else if (input.isReady()) this.pump();
    else if (input.isExhausted) this.finish();
    else if (this.batch === 'open' && !this.isLingering) this.endBatch();
    else return false;
    return true;
  }

  private pump(): void {
    this.openBatch();
    this.input.pump();
  }

  private openBatch(): void {
    if (this.hasBatches && this.batch === 'ended') this.batch = 'open';
  }

  private endBatch(): void {
    this.batch = 'ended';
    if (this.hasBatches) this.forEachOperator((operator) => operator.endBatch?.());
  }

  /** Books what the subtask is doing now. Tells whether that keeps it from working. */
  private noteActivity(): boolean {
    const obstacle = this.obstacle();
    if (this.isFinished) endActivity(this.counters);
    else setActivity(this.counters, obstacle ?? 'busyMs');
    return obstacle !== undefined;
  }

  private obstacle(): Activity | undefined {
    const { flow, input } = this;
    if (flow.isOutputFull) return 'backpressuredMs';
    // Waiting for its own sink is this subtask's work, and so marks it as the bottleneck.
    if (flow.isWaiting) return 'busyMs';
    const hasWork =
      flow.hasDeferred ||
      (this.bufferTimeout.isRunning && !this.isLingering) ||
      (this.isFinished && this.requestedBarriers.length > 0) ||
      (this.isTakingInput && this.batch !== 'ended' && !this.isLingering) ||
      (this.isTakingInput &&
        (input.isReady() || input.isExhausted || input.hasBarrier() || input.hasNews?.() || this.alarms.isDue));
    return hasWork ? undefined : 'idleMs';
  }

  private ringAlarms(): void {
    this.hasCheckedAlarms = true;
    if (!this.alarms.isDue) return;
    this.openBatch();
    for (const node of this.alarms.takeDue(this.flow.now))
      this.flow.defer(() => this.chain.operators.get(node)?.wake?.());
  }

  private flush(): void {
    this.bufferTimeout.reset();
    if (this.batch === 'open') this.batch = 'due';
    for (const operator of this.unclosed) operator.flush?.();
    for (const sender of this.senders) sender.flush();
    this.incidents.flush();
  }

  /** As a deferred stage, each call waits until all that the one before it set off has been sent or stored. */
  private forEachOperator(call: (operator: Operator) => void): void {
    for (const operator of this.unclosed) this.flow.defer(() => call(operator));
  }

  private flushAndPrepare(isLast: boolean): void {
    this.flow.defer(() => this.flush());
    this.forEachOperator((operator) => operator.prepareCommit?.(isLast));
    // What a sink has refused meanwhile belongs to this checkpoint.
    this.flow.defer(() => this.incidents.flush());
  }

  private passBarrier(arrived: ArrivedBarrier): void {
    const { flow, state, requestedBarriers, barrierIds } = this;
    const { barrier } = arrived;
    const alignedAt = Date.now();
    barrierIds.passed = barrier.id;
    if (barrier.halts) barrierIds.halted = barrier.id;
    while (requestedBarriers[0]?.id <= barrier.id) requestedBarriers.shift();

    this.endBatch();
    const { network, vertex } = this.placement;
    if (!this.isFinished && !network) flow.defer(() => this.senders.forEach((sender) => sender.barrier(barrier)));
    this.flushAndPrepare(barrier.halts || barrier.isSavepoint);
    flow.defer(() => state.sending && flow.waitFor(state.sending));
    flow.defer(() => {
      this.incidents.afterBarrier = barrier.id;
      this.signals.publish();
      this.signals.notePrepared();
      state.snapshot(arrived, alignedAt, () => this.input.splitProgress(), this.hooks.figures.readAccumulators());
      network?.barrierPassed(vertex);
    });
  }

  private finish(): void {
    const { flow, chain } = this;
    this.phase = 'finishing';
    const hasRounds = this.placement.vertex.loop?.hasRounds;
    if (!hasRounds) flow.defer(() => chain.head.watermark(END_OF_TIME));
    for (const operator of this.unclosed) {
      flow.defer(() => operator.endBatch?.());
      flow.defer(() => (hasRounds ? operator.loopEnded?.() : operator.finish?.()));
    }
    this.flushAndPrepare(true);
    flow.defer(() => this.senders.forEach((sender) => sender.end()));
    flow.defer(this.reportStored);
    flow.defer(() => flow.waitFor(Promise.all(this.closeOperators()).then(() => this.hooks.close())));
    flow.defer(() => {
      this.alarms.clear();
      this.input.close();
      this.phase = 'finished';
      this.counters[COUNTER.endTime] = Date.now();
    });
  }

  private closeOperators(): Promise<void>[] {
    return this.unclosed.splice(0).map(async (operator) => operator.close?.());
  }
}
