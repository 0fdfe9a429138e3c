import { END_OF_TIME, type Operator, type TimeReport } from '@millrace/core';
import { heapBackend } from '@millrace/state';
import { buildChain, type Chain } from '../chain/chain.ts';
import type { Sender } from '../exchange/sender.ts';
import { Alarms } from './alarms.ts';
import { type Activity, COUNTER, countersOf, endActivity, setActivity } from './counters.ts';
import { SubtaskFlow } from './flow.ts';
import { type IncidentOptions, Incidents } from './incidents.ts';
import type { Input } from './input.ts';
import { doorbellOf, openInput, openSenders, type Placement } from './wiring.ts';

/** One parallel instance of a vertex. It never blocks: its thread calls `takeTurn` whenever it may have work. */
export class Subtask {
  private phase: 'running' | 'finishing' | 'finished' = 'running';
  private readonly flow: SubtaskFlow;
  private readonly input: Input;
  private readonly chain: Chain;
  private readonly senders: readonly Sender[];
  private readonly incidents: Incidents;
  private readonly alarms: Alarms<number>;
  private readonly counters: Float64Array;
  private readonly unclosed: Operator[];
  /** The watermark stays NaN unless the chain assigns timestamps. */
  private readonly timeReport: TimeReport = { watermark: NaN, laggingLane: -1, disorder: 0, strayTimestamps: 0 };
  private readonly bufferTimeout: number;
  /** When the oldest result that may still be in a buffer was made; Infinity if there is none. */
  private unflushedSince = Infinity;

  constructor(placement: Placement, coordinator: Pick<IncidentOptions, 'report' | 'storeDropped'>) {
    const { topology, deployment, vertex, subtask } = placement;
    const { plan } = topology;
    const doorbell = doorbellOf(deployment, subtask);
    const wakeThread = (): void => doorbell.ring();
    const flow = (this.flow = new SubtaskFlow(wakeThread));
    const counters = (this.counters = countersOf(topology, deployment.counters, vertex.index, subtask));
    const incidents = (this.incidents = new Incidents({
      ...coordinator,
      vertexId: vertex.id,
      subtask,
      flow,
      counters,
    }));
    const senders = openSenders(placement, flow, incidents);
    this.senders = senders.map(([, sender]) => sender);
    this.input = openInput(placement, flow, incidents, wakeThread);
    this.alarms = new Alarms(wakeThread);
    this.bufferTimeout = plan.bufferTimeout;
    this.chain = buildChain(plan, vertex.nodes, {
      flow,
      incidentsOf: (node) => incidents.of(plan.nodes[node]),
      exitsOf: (node) => senders.filter(([from]) => from === node).map(([, sender]) => sender),
      contextOf: (node) => ({
        ...incidents.of(plan.nodes[node]),
        subtask,
        parallelism: vertex.parallelism,
        flow,
        lanes: this.input,
        state: heapBackend().openStore(),
        timeReport: this.timeReport,
        skipsFailures: plan.nodes[node].skipsFailures,
        wakeAt: (time) => this.alarms.set(node, time),
      }),
    });
    this.unclosed = [...this.chain.operators.values()];
    this.input.connect(this.chain);
    this.publish();
    counters[COUNTER.startTime] = Date.now();
  }

  get isFinished(): boolean {
    return this.phase === 'finished';
  }

  /** Works for about a millisecond, or until it cannot go on. Tells whether there was anything to do. */
  takeTurn(): boolean {
    if (this.isFinished) return false;
    const { flow, input } = this;
    flow.throwIfFailed();
    if (flow.isOutputFull) flow.isOutputFull = this.senders.filter((sender) => !sender.drain()).length > 0;
    const obstacle = this.obstacle();
    setActivity(this.counters, obstacle ?? 'busyMs');
    if (obstacle) return false;

    flow.beginTurn();
    this.unflushedSince = Math.min(this.unflushedSince, flow.now);
    if (this.phase === 'running' && !flow.hasDeferred && this.alarms.isDue) this.ringAlarms();
    flow.resume();
    while (!flow.isPaused && input.isReady()) input.pump();
    if (!flow.isPaused && this.phase === 'running' && input.isExhausted) this.finish();

    // Buffers wait to be filled only while there is more to put in them.
    const hasNothingToDo = !flow.isPaused || flow.isOutputFull;
    if (hasNothingToDo || flow.now - this.unflushedSince >= this.bufferTimeout) this.flush();
    this.publish();
    if (this.isFinished) endActivity(this.counters);
    else setActivity(this.counters, this.obstacle() ?? 'busyMs');
    return true;
  }

  /** Releases everything, for a job that failed or was cancelled. */
  async abort(): Promise<void> {
    this.alarms.clear();
    this.input.close();
    this.incidents.flush();
    this.publish();
    endActivity(this.counters);
    await Promise.allSettled(this.unclosed.splice(0).map(async (operator) => operator.close?.()));
  }

  /** What keeps the subtask from working now, as the activity that this counts as. */
  private obstacle(): Activity | undefined {
    const { flow, input } = this;
    if (flow.isOutputFull) return 'backpressuredMs';
    // Waiting for its own sink is this subtask's work, and so marks it as the bottleneck.
    if (flow.isWaiting) return 'busyMs';
    const hasWork =
      flow.hasDeferred || this.unflushedSince < Infinity || input.isExhausted || input.isReady() || this.alarms.isDue;
    return hasWork ? undefined : 'idleMs';
  }

  private ringAlarms(): void {
    for (const node of this.alarms.takeDue(this.flow.now))
      this.flow.defer(() => this.chain.operators.get(node)?.wake?.());
  }

  private flush(): void {
    this.unflushedSince = Infinity;
    for (const operator of this.unclosed) operator.flush?.();
    for (const sender of this.senders) sender.flush();
    this.incidents.flush();
  }

  /** Each stage waits until all that the one before it set off has been sent or stored. */
  private finish(): void {
    const { flow, chain } = this;
    this.phase = 'finishing';
    flow.defer(() => chain.head.watermark(END_OF_TIME));
    for (const operator of chain.operators.values()) flow.defer(() => operator.finish?.());
    flow.defer(() => this.flush());
    flow.defer(() => this.senders.forEach((sender) => sender.end()));
    flow.defer(() => flow.waitFor(Promise.all(this.unclosed.splice(0).map(async (operator) => operator.close?.()))));
    flow.defer(() => {
      this.alarms.clear();
      this.input.close();
      this.phase = 'finished';
      this.counters[COUNTER.endTime] = Date.now();
    });
    flow.resume();
  }

  private publish(): void {
    const { counters, input, senders, timeReport } = this;
    counters[COUNTER.recordsIn] = input.recordsIn;
    counters[COUNTER.bytesIn] = input.bytesIn;
    counters[COUNTER.recordsOut] = senders.reduce((sum, sender) => sum + sender.recordsSent, this.chain.tally.written);
    counters[COUNTER.bytesOut] = senders.reduce((sum, sender) => sum + sender.bytesSent, 0);
    counters[COUNTER.watermark] = Number.isNaN(timeReport.watermark) ? input.watermark : timeReport.watermark;
    counters[COUNTER.laggingLane] = timeReport.laggingLane;
    counters[COUNTER.disorder] = timeReport.disorder;
    counters[COUNTER.strayTimestamps] = timeReport.strayTimestamps;
  }
}
