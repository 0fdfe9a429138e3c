import {
  END_OF_TIME,
  INTERNAL_STATE,
  NO_SPLIT,
  type Operator,
  type OperatorContext,
  type OperatorFactory,
  type Output,
  type PassingState,
} from '@millrace/core';

/** One instance of an operator after another. What it keeps for its subtask, not for a key, passes from each to the next. */
export class Instances {
  running: Operator | undefined;
  private state!: PassingState;
  private watermark = -Infinity;
  private readonly savers = new Map<string, () => readonly unknown[]>();
  private readonly create: OperatorFactory;
  private readonly context: OperatorContext;
  private readonly output: Output;

  constructor(create: OperatorFactory, context: OperatorContext, { record }: Output) {
    this.create = create;
    this.context = context;
    this.output = { record, watermark: () => {}, idle: () => {} };
    this.start();
  }

  get current(): Operator {
    return this.running!;
  }

  get stateBytes(): number {
    return this.state.memoryBytes();
  }

  /** Tells whether it had to make one, which is then ready once what has been deferred has run. */
  open(): boolean {
    if (this.running) return false;
    this.start();
    this.current.restored?.();
    return true;
  }

  advance(watermark: number): boolean {
    if (!(watermark > this.watermark)) return false;
    this.current.watermark?.((this.watermark = watermark));
    return true;
  }

  /** Each call waits until all that the one before it set off is done. */
  *end(): Generator<void> {
    const { running, context } = this;
    if (!running) return;
    context.flow.split = NO_SPLIT;
    yield running.endBatch?.();
    yield void this.advance(END_OF_TIME);
    yield running.endBatch?.();
    yield running.finish?.();
    this.running = undefined;
    const closing = running.close?.();
    if (closing) yield context.flow.waitFor(closing);
    this.state.close();
  }

  /** The next instance begins a round. */
  forget(): void {
    this.savers.clear();
  }

  private start(): void {
    const itemsOf = <T>(entry: string, save: () => readonly T[]): T[] => {
      const items = entry.startsWith(INTERNAL_STATE) ? [] : (this.savers.get(entry)?.() ?? []);
      this.savers.set(entry, save);
      return [...items] as T[];
    };
    this.state = this.context.batch!.openState();
    this.watermark = -Infinity;
    this.running = this.create({ ...this.context, state: this.state, itemsOf }, this.output);
  }
}
