import { END_OF_TIME, Generator, type LikelyKeys, NO_WATERMARK, recordDecoder } from '@millrace/core';
import type { StoredPipe } from '../batch/stored-pipes.ts';
import type { Chain } from '../chain/chain.ts';
import type { SubtaskFlow } from '../subtask/flow.ts';
import type { Input } from '../subtask/input.ts';
import { Alignment, type ArrivedBarrier, readBarrier } from './alignment.ts';
import { Allowance } from './allowance.ts';
import { ChannelTimes, type TimedChannel } from './channel-times.ts';
import * as frame from './frame.ts';
import type { Inbox } from './inbox.ts';

/** The state of so many records fits in the processor's nearest cache. A power of two. */
const PREFETCH_RECORDS = 128;

/** How the records of an exchange travel, and which input they go to. */
export interface Route {
  readonly hasTimestamps: boolean;
  readonly isKeyed: boolean;
  readonly isSecond: boolean;
}

export interface Channel extends TimedChannel {
  readonly inbox: Inbox;
  /** One object for all the channels of an exchange. */
  readonly route: Route;
  /** Of a blocking exchange. */
  readonly stored?: StoredPipe;
  readonly isInLoop: boolean;
  readonly isFeedback: boolean;
}

export interface GateOptions {
  readonly channels: readonly Channel[];
  readonly areOrdered: boolean;
  readonly flow: SubtaskFlow;
}

/** Runs through an inbox's frame until that ends or the subtask must pause. */
type FrameLoop = (inbox: Inbox) => void;

/** A subtask's input from upstream. It takes frames from its channels in turn, and merges their watermarks. */
export class Gate implements Input {
  readonly count: number;
  readonly areOrdered: boolean;
  recordsIn = 0;
  protected readonly options: GateOptions;
  protected readonly alignment: Alignment;
  protected chain!: Chain;
  private readonly times: ChannelTimes;
  private readonly allowance: Allowance;
  private readonly loops = new Map<Route, Map<string, FrameLoop>>();
  /** They have said that they are idle, which counts only once nothing waits behind it: they may have woken since. */
  private readonly fallingIdle = new Set<number>();
  private passMarker!: (sentAt: number) => void;
  private openChannels: number;
  private lane = 0;

  constructor(options: GateOptions) {
    this.options = options;
    this.count = this.openChannels = options.channels.length;
    this.areOrdered = options.areOrdered;
    this.times = new ChannelTimes(options.channels);
    for (const { route } of options.channels) this.loops.set(route, new Map());
    this.alignment = new Alignment(this.count);
    this.allowance = new Allowance(this.count);
  }

  get isExhausted(): boolean {
    return this.openChannels === 0;
  }

  get watermark(): number {
    return this.times.merger.watermark;
  }

  get bytesIn(): number {
    return this.options.channels.reduce((sum, { inbox }) => sum + inbox.bytesReceived, 0);
  }

  connect(chain: Chain, passMarker: (sentAt: number) => void): void {
    this.passMarker = passMarker;
    this.chain = chain;
  }

  isSecond(lane: number): boolean {
    return this.options.channels[lane].route.isSecond;
  }

  hasBacklog(lane: number): boolean {
    return this.options.channels[lane].inbox.poll();
  }

  isReady(): boolean {
    for (let tried = 0; tried < this.count; tried++) {
      if (this.canRead(this.lane)) {
        if (this.times.idleLanes.size > 0) this.preferWakingLane();
        return true;
      }
      this.lane = (this.lane + 1) % this.count;
    }
    if (!this.options.flow.isPaused) this.allowance.stopWork();
    return false;
  }

  pump(): void {
    const { inbox, route } = this.options.channels[this.lane];
    const takenBefore = inbox.recordsTaken;
    this.options.flow.lane = this.lane;
    this.allowance.startWork();
    this.loopFor(route, inbox.layout)(inbox);
    this.recordsIn += inbox.recordsTaken - takenBefore;
    if (inbox.reader.position < inbox.elementsEnd) return;
    inbox.release(this.allowance.afterFrame(inbox.elementsEnd - frame.HEADER_BYTES));
    if (this.fallingIdle.has(this.lane)) this.options.flow.inOrder(this.fallIdle.bind(this, this.lane));
    this.lane = (this.lane + 1) % this.count;
  }

  newTimes(): number[] {
    return this.options.channels.map(() => NO_WATERMARK);
  }

  hasBarrier(): boolean {
    return this.alignment.isComplete;
  }

  takeBarrier(): ArrivedBarrier {
    return this.alignment.take()!;
  }

  splitProgress(): [] {
    return [];
  }

  drain(): void {}

  close(): void {}

  protected isBlocked(lane: number): boolean {
    return this.alignment.isBlocked(lane);
  }

  protected canRead(lane: number): boolean {
    return !this.isBlocked(lane) && this.hasBacklog(lane);
  }

  protected takeLoopSignal?(lane: number, tag: number): void;

  /** Splits that were found together must all count before the watermark of any does. */
  private preferWakingLane(): void {
    for (const lane of this.times.idleLanes) {
      if (!this.canRead(lane)) continue;
      const { reader } = this.options.channels[lane].inbox;
      if (reader.view.getUint8(reader.position) === frame.ACTIVE) return void (this.lane = lane);
    }
  }

  private fallIdle(lane: number): void {
    if (this.hasBacklog(lane)) return;
    this.fallingIdle.delete(lane);
    this.setIdle(lane, true);
  }

  private setIdle(lane: number, isIdle: boolean): void {
    const wasIdle = this.times.merger.isIdle;
    if (!this.options.channels[lane].route.hasTimestamps)
      this.chain.tellOfLane(({ laneIdle }) => laneIdle?.(lane, isIdle));
    this.passOn(this.times.setIdle(lane, isIdle), wasIdle);
  }

  protected advance(lane: number, watermark: number): void {
    const wasIdle = this.times.merger.isIdle;
    this.passOn(this.times.advance(lane, watermark), wasIdle);
  }

  private passOn(hasAdvanced: boolean, wasIdle: boolean): void {
    const { merger } = this.times;
    const { head } = this.chain;
    if (hasAdvanced) head.watermark(merger.watermark);
    if (merger.isIdle !== wasIdle) this.options.flow.inOrder(head.idle.bind(undefined, merger.isIdle));
  }

  private takeSignal({ reader }: Inbox): void {
    const { lane } = this;
    const tag = reader.uint8();
    if (tag === frame.WATERMARK) this.advance(lane, reader.float64());
    else if (tag === frame.BARRIER) this.alignment.arrive(lane, readBarrier(reader));
    else if (tag === frame.LATENCY_MARKER) this.passMarker(reader.float64());
    else if (tag === frame.IDLE) this.fallingIdle.add(lane);
    else if (tag === frame.END) this.end(lane);
    else if (tag !== frame.ACTIVE) this.takeLoopSignal!(lane, tag);
    else if (!this.fallingIdle.delete(lane)) this.setIdle(lane, false);
  }

  protected end(lane: number): void {
    this.fallingIdle.delete(lane);
    this.advance(lane, END_OF_TIME);
    this.openChannels--;
    this.alignment.end(lane);
    this.chain.tellOfLane(({ laneEnded }) => laneEnded?.(lane));
  }

  private prefetch(inbox: Inbox, from: number): LikelyKeys {
    return (inbox.likelyKeys = this.chain.head.prefetch?.(inbox.hashes.subarray(from, from + PREFETCH_RECORDS)));
  }

  private loopFor(route: Route, layout: string): FrameLoop {
    const byLayout = this.loops.get(route)!;
    let loop = byLayout.get(layout);
    if (!loop) byLayout.set(layout, (loop = this.generateLoop(route, layout)));
    return loop;
  }

  private generateLoop({ hasTimestamps, isKeyed, isSecond }: Route, layout: string): FrameLoop {
    const { record, secondRecord } = this.chain.head;
    const generator = new Generator();
    const flow = generator.bind(this.options.flow);
    const findKey = `const place = taken & ${PREFETCH_RECORDS - 1};
      if (place === 0) likelyKeys = ${generator.bind(this)}.prefetch(inbox, taken);
      if (likelyKeys !== undefined) reader.expected = likelyKeys[place];
      ${flow}.keyHash = hashes[taken];`;
    return generator.compile(`return function takeFrame(inbox) {
      const { reader, hashes, elementsEnd } = inbox, view = reader.view;
      let { likelyKeys, recordsTaken: taken } = inbox;
      for (let at; (at = reader.position) < elementsEnd; ) {
        if (--${flow}.budget < 0 && ${flow}.mustPause()) break;
        if (view.getUint8(at) !== ${frame.RECORD}) {
          ${generator.bind(this)}.takeSignal(inbox);
          continue;
        }
        ${flow}.split = view.getInt32(at + ${frame.SPLIT_AT}, true);
        ${flow}.indexInSplit = view.getFloat64(at + ${frame.INDEX_AT}, true);
        ${isKeyed ? findKey : ''}
        taken++;
        reader.position = at + ${frame.recordPrefixBytes(hasTimestamps)};
        ${generator.bind(isSecond ? secondRecord : record)}(
          ${generator.bind(recordDecoder(layout))}(reader),
          ${hasTimestamps ? `view.getFloat64(at + ${frame.TIMESTAMP_AT}, true)` : 'NaN'},
        );
      }
      inbox.recordsTaken = taken;
    }`);
  }
}
