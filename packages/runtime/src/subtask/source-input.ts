import { inspect } from 'node:util';
import { decodeValue, Generator, NO_WATERMARK, type Source, UsageError } from '@millrace/core';
import type { Chain } from '../chain/chain.ts';
import type { AssignedSplit } from '../deployment.ts';
import type { SubtaskFlow } from './flow.ts';
import type { Input } from './input.ts';

export interface SourceInputOptions {
  readonly source: Source<unknown>;
  readonly splits: readonly AssignedSplit[];
  readonly flow: SubtaskFlow;
  readonly wakeThread: () => void;
  readonly fail: (error: unknown) => never;
}

type Batches = AsyncIterator<readonly unknown[]> | Iterator<readonly unknown[]>;

interface SplitReader {
  readonly lane: number;
  readonly split: AssignedSplit;
  batches?: Batches;
  /** What happens at its next `pump`. Nothing does while it is `waiting` for the source. */
  next:
    | { kind: 'fetch' | 'waiting' | 'end' }
    | { kind: 'emit'; batch: readonly unknown[] }
    | { kind: 'fail'; error: unknown };
  /** The records of the split before the current batch, and those of the batch that have been emitted. */
  before: number;
  emitted: number;
}

/** Emits a batch from `from` until it ends or the subtask must pause, and gives how far it came. */
type BatchLoop = (batch: readonly unknown[], from: number, before: number) => number;

/** A subtask's input from a source: bounded splits one after another, unbounded ones a batch each in turn. */
export class SourceInput implements Input {
  readonly count: number;
  readonly areOrdered = true;
  readonly bytesIn = 0;
  readonly watermark = NO_WATERMARK;
  recordsIn = 0;
  private readonly options: SourceInputOptions;
  private readonly readers: readonly SplitReader[];
  /** Those not at their end; the first is next. */
  private readonly unfinished: SplitReader[];
  private readonly stopping = new AbortController();
  private chain!: Chain;
  private emit!: BatchLoop;

  constructor(options: SourceInputOptions) {
    this.options = options;
    this.count = options.splits.length;
    this.readers = options.splits.map((split, lane) => ({
      lane,
      split,
      next: { kind: 'fetch' },
      before: 0,
      emitted: 0,
    }));
    this.unfinished = [...this.readers];
  }

  get isExhausted(): boolean {
    return this.unfinished.length === 0;
  }

  connect(chain: Chain): void {
    const generator = new Generator();
    const flow = generator.bind(this.options.flow);
    this.chain = chain;
    this.emit = generator.compile(`return function emitBatch(batch, from, before) {
      let i = from;
      for (; i < batch.length; i++) {
        if (--${flow}.budget < 0 && ${flow}.mustPause()) break;
        ${flow}.indexInSplit = before + i;
        ${generator.bind(chain.head.record)}(batch[i], NaN);
      }
      return i;
    }`);
  }

  hasBacklog(lane: number): boolean {
    return this.readers[lane].next.kind !== 'waiting';
  }

  isReady(): boolean {
    const { unfinished } = this;
    const open = this.options.source.bounded ? Math.min(1, unfinished.length) : unfinished.length;
    for (let tried = 0; tried < open; tried++) {
      if (this.hasBacklog(unfinished[0].lane)) return true;
      this.rotate();
    }
    return false;
  }

  pump(): void {
    const { flow, fail } = this.options;
    const reader = this.unfinished[0];
    const { next } = reader;
    if (next.kind === 'fail') fail(next.error);
    if (next.kind === 'fetch') this.fetch(reader);
    if (next.kind === 'end') this.chain.laneEnded(this.unfinished.shift()!.lane);
    if (next.kind !== 'emit') return void (--flow.budget < 0 && flow.mustPause());

    flow.lane = reader.lane;
    flow.split = reader.split.id;
    const emitted = this.emit(next.batch, reader.emitted, reader.before);
    this.recordsIn += emitted - reader.emitted;
    reader.emitted = emitted;
    if (emitted < next.batch.length) return;
    Object.assign(reader, { next: { kind: 'fetch' }, before: reader.before + emitted, emitted: 0 });
    this.rotate();
  }

  close(): void {
    this.stopping.abort();
    // Not awaited: a reader that ignores the signal would never get to it.
    for (const { batches } of this.unfinished) (async () => batches?.return?.())().catch(() => {});
  }

  private rotate(): void {
    if (!this.options.source.bounded) this.unfinished.push(this.unfinished.shift()!);
  }

  private fetch(reader: SplitReader): void {
    const take = ({ done, value }: IteratorResult<readonly unknown[], unknown>): void => {
      if (!done && !Array.isArray(value)) {
        throw new UsageError(`A source's read() must yield arrays of records, not ${inspect(value).slice(0, 80)}`);
      }
      reader.next = done ? { kind: 'end' } : { kind: 'emit', batch: value };
    };
    const fail = (error: unknown): void => void (reader.next = { kind: 'fail', error });
    try {
      const result = (reader.batches ??= this.open(reader.split)).next();
      if (!('then' in result)) return take(result);
      reader.next = { kind: 'waiting' };
      void Promise.resolve(result).then(take).catch(fail).then(this.options.wakeThread);
    } catch (error) {
      fail(error);
    }
  }

  private open({ encoded }: AssignedSplit): Batches {
    const batches = this.options.source.read(decodeValue(encoded), { signal: this.stopping.signal });
    return Symbol.asyncIterator in batches ? batches[Symbol.asyncIterator]() : batches[Symbol.iterator]();
  }
}
