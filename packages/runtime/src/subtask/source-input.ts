import { setMaxListeners } from 'node:events';
import { type Extent, Generator, NO_WATERMARK, type Source, Unreadable } from '@millrace/core';
import type { Chain } from '../chain/chain.ts';
import type { AssignedSplit, Barrier, CoordinatorLink, NewSplits, SplitProgress, SubtaskSetup } from '../deployment.ts';
import type { ArrivedBarrier } from '../exchange/alignment.ts';
import { MARKER_EVERY_MS } from '../signals/latency.ts';
import { preciseNow } from './counters.ts';
import type { SubtaskFlow } from './flow.ts';
import type { NodeIncidents } from './incidents.ts';
import type { Input } from './input.ts';
import { type SharedContext, SplitReader } from './split-reader.ts';

export interface SourceInputOptions {
  readonly node: number;
  readonly source: Source<unknown>;
  readonly setup: SubtaskSetup;
  readonly context: Omit<SharedContext, 'signal'>;
  /** Barriers start here: the coordinator's requests, oldest first. */
  readonly requestedBarriers: Barrier[];
  readonly newSplits: NewSplits[];
  readonly coordinator: CoordinatorLink;
  readonly incidents: NodeIncidents;
  readonly flow: SubtaskFlow;
  readonly wakeThread: () => void;
}

/** Emits a batch from `from` until it ends or the subtask must pause, and gives how far it came. */
type BatchLoop = (batch: readonly unknown[], from: number, firstIndex: number, reader: SplitReader) => number;

/**
 * A subtask's input from a source. Splits that are read in turn go one after another, unless one is held; others go
 * side by side, a batch each.
 */
export class SourceInput implements Input {
  readonly areOrdered = true;
  readonly areReadInTurn: boolean;
  readonly areOpenEnded: boolean;
  readonly bytesIn = 0;
  readonly watermark = NO_WATERMARK;
  recordsIn = 0;
  /** Those that have ended too. */
  splitCount = 0;
  private readonly options: SourceInputOptions;
  private readonly context: SharedContext;
  /** By lane. */
  private readonly readers: SplitReader[] = [];
  /** The lanes not at their end; the first is next. */
  private readonly unfinished: number[] = [];
  private readonly times: number[][] = [];
  private readonly stopping = new AbortController();
  private isDraining = false;
  /** As the chain was last told. */
  private isIdle = false;
  private markerDue = 0;
  private passMarker!: (sentAt: number) => void;
  private chain!: Chain;
  private emit!: BatchLoop;

  constructor(options: SourceInputOptions) {
    const { source, setup, context, incidents } = options;
    this.options = options;
    this.context = { ...context, signal: this.stopping.signal };
    // Every split may listen to it.
    setMaxListeners(0, this.stopping.signal);
    this.areReadInTurn = source.bounded && setup.splits.length > 1;
    this.areOpenEnded = source.discover !== undefined;
    setup.splits.forEach((split, lane) => this.openLane(lane, split));
    if (this.readers.some((reader) => reader.hasGap))
      incidents.announce(
        'This source cannot replay. What it gave between the checkpoint and now is not in the results.',
      );
  }

  get count(): number {
    return this.readers.length;
  }

  get isExhausted(): boolean {
    return (this.unfinished.length === 0 && !this.areOpenEnded) || (this.isDraining && this.canStopHere());
  }

  get isFetching(): boolean {
    return this.readers[this.options.flow.lane]?.status === 'waiting';
  }

  connect(chain: Chain, passMarker: (sentAt: number) => void): void {
    const generator = new Generator();
    const flow = generator.bind(this.options.flow);
    this.chain = chain;
    this.passMarker = passMarker;
    this.emit = generator.compile(`return function emitBatch(batch, from, firstIndex, reader) {
      const timestamp = NaN, { offsets } = reader;
      let i = from;
      for (; i < batch.length && !reader.isHeld; i++) {
        if (--${flow}.budget < 0 && ${flow}.mustPause()) break;
        ${flow}.indexInSplit = offsets === undefined ? firstIndex + i : offsets[i];
        const record = batch[i];
        if (typeof record === 'object' && record instanceof ${generator.bind(Unreadable)}) {
          ${generator.bind(this.options.incidents.rejectUnreadable)}(record);
          continue;
        }
        ${chain.meters.of(this.options.node).code(generator, 'record')}
        ${generator.bind(chain.head.record)}(record, timestamp);
      }
      return i;
    }`);
  }

  hasBacklog(lane: number): boolean {
    const { status } = this.readers[lane];
    return status !== 'waiting' && status !== 'ended';
  }

  hold(lane: number, isHeld: boolean): void {
    this.readers[lane].isHeld = isHeld && !this.isDraining;
  }

  newTimes(): number[] {
    const times = this.readers.map(({ progress }) => progress.times[this.times.length] ?? NO_WATERMARK);
    this.times.push(times);
    return times;
  }

  isReady(): boolean {
    if (this.isExhausted) return false;
    const { unfinished } = this;
    for (let tried = 0; tried < unfinished.length; tried++) {
      const { status, isHeld, isReadInTurn } = this.readers[unfinished[0]];
      if (!isHeld && status !== 'waiting' && (!this.isDraining || status !== 'unfetched')) return true;
      if (!isHeld && isReadInTurn) return false;
      this.rotate();
    }
    return false;
  }

  pump(): void {
    const { flow, incidents, wakeThread } = this.options;
    const [lane] = this.unfinished;
    const reader = this.readers[lane];
    const { status, records, firstIndex } = reader;
    if (typeof status === 'object') incidents.fail(status.error);
    if (status === 'unfetched') reader.fetch(this.context, wakeThread);
    if (status === 'ended') this.endLane(this.unfinished.shift()!);
    if (status !== 'ready') return void (--flow.budget < 0 && flow.mustPause());

    flow.lane = lane;
    flow.split = reader.id;
    const from = Math.min(reader.progress.index - firstIndex, records.length);
    const markedAt = flow.now >= this.markerDue ? preciseNow() : undefined;
    const reached = this.emit(records, from, firstIndex, reader);
    if (reached > from) reader.lastRecordAt = flow.now;
    if (reached > from && markedAt !== undefined) this.mark(markedAt);
    this.recordsIn += reached - from;
    reader.advance(reached);
    if (reached === records.length && !reader.isReadInTurn) this.rotate();
  }

  hasNews(): boolean {
    return this.areOpenEnded && (this.options.newSplits.length > 0 || this.isIdle !== (this.unfinished.length === 0));
  }

  takeNews(flush: () => void): void {
    const { newSplits, flow, coordinator, setup, wakeThread } = this.options;
    const added = (newSplits.shift()?.splits ?? []).map((split) => {
      const reader = this.openLane(split.lane, split);
      reader.status = 'waiting';
      this.chain.tellOfLane(({ laneOpened }) => laneOpened?.(split.lane));
      return reader;
    });
    const isIdle = this.unfinished.length === 0;
    if (isIdle !== this.isIdle) flow.inOrder(() => this.chain.head.idle(isIdle));
    this.isIdle = isIdle;
    if (added.length === 0) return;
    // Were one read before the others hold the watermark back, it could make their records late.
    flow.defer(flush);
    flow.defer(() => {
      void coordinator.call({ type: 'splits-added', vertex: setup.vertex }).then(() => {
        for (const reader of added) reader.status = 'unfetched';
        wakeThread();
      });
    });
  }

  hasBarrier(): boolean {
    return this.options.requestedBarriers.length > 0;
  }

  takeBarrier(): ArrivedBarrier {
    return { barrier: this.options.requestedBarriers.shift()!, reachedAt: Date.now() };
  }

  splitProgress(): SplitProgress[] {
    const lanes = this.unfinished.toSorted((a, b) => this.readers[a].id - this.readers[b].id);
    return lanes.map((lane) => this.readers[lane].save(this.times.map((times) => times[lane])));
  }

  extent(): Extent {
    const extents = this.readers.map((reader) => reader.extent());
    const sum = (part: keyof Extent): number => extents.reduce((total, extent) => total + extent[part], 0);
    return { read: sum('read'), total: sum('total') };
  }

  unfinishedReaders(): [lane: number, reader: SplitReader][] {
    return this.unfinished.map((lane) => [lane, this.readers[lane]]);
  }

  drain(): void {
    this.isDraining = true;
    for (const reader of this.readers) reader.isHeld = false;
  }

  close(): void {
    this.stopping.abort();
    for (const lane of this.unfinished) this.readers[lane].close();
  }

  private openLane(lane: number, split: AssignedSplit): SplitReader {
    const reader = (this.readers[lane] = new SplitReader(this.options.source, split));
    reader.lastRecordAt = this.options.flow.now;
    for (const times of this.times) times[lane] = NO_WATERMARK;
    this.unfinished.push(lane);
    this.splitCount++;
    return reader;
  }

  private endLane(lane: number): void {
    const { source, coordinator, setup } = this.options;
    this.chain.tellOfLane(({ laneEnded }) => laneEnded?.(lane));
    if (!source.discover && !source.checkpointed) return;
    const progress = this.readers[lane].save([]).progress!;
    coordinator.report({ type: 'split-ended', vertex: setup.vertex, subtask: setup.subtask, lane, progress });
  }

  /** A source that cannot replay finishes its batch before it is drained. */
  private canStopHere(): boolean {
    return this.readers.every((reader) => reader.status !== 'ready' || reader.isReplayable);
  }

  private mark(sentAt: number): void {
    const { flow } = this.options;
    this.markerDue = flow.now + MARKER_EVERY_MS;
    flow.inOrder(() => this.passMarker(sentAt));
  }

  private rotate(): void {
    this.unfinished.push(this.unfinished.shift()!);
  }
}
