import {
  type Duration,
  type Executor,
  type Keepsake,
  MAX_KEY_GROUPS,
  MAX_PARALLELISM,
  type Plan,
  requireCount,
  requireOneOf,
  requireOptions,
  type Sink,
  type Size,
  type Source,
  toBytes,
  toMilliseconds,
  UsageError,
} from '@millrace/core';
import { type Accumulator, type ExecutionResult, newAccumulator, SUM, withTotals } from './accumulators.ts';
import type { Aggregator } from './aggregations.ts';
import { Collector } from './collect.ts';
import { Parameters } from './parameters.ts';
import { planNodes, type PlanSettings } from './planner.ts';
import { type EnvironmentRecoveryOptions, toRecoveryOptions } from './recovery-options.ts';
import { needsStreaming, RUNTIME_MODES, runsAsBatch, type RuntimeMode } from './runtime-mode.ts';
import { StepList } from './step-list.ts';
import { DataStream } from './streams.ts';
import { type StreamScope, Upstream } from './upstream.ts';

export interface EnvironmentOptions extends EnvironmentRecoveryOptions {
  /** Subtasks for each step that sets no parallelism of its own. Default 1; `--parallelism` overrules it. */
  readonly parallelism?: number;
  /** The parts that keys are divided into, and so the greatest parallelism of a keyed step. Default 128. */
  readonly keyGroups?: number;
  /** How long a busy subtask may keep results in a partly filled buffer. Default 100 ms; 0 sends each at once. */
  readonly bufferTimeout?: Duration | 'never';
  /** False gives each step a vertex of its own, which is slower and shows more. */
  readonly chaining?: boolean;
  /** What sorting, grouping and joining may keep in memory in batch mode, all subtasks together. Default 1 GiB. */
  readonly batchMemory?: Size;
  /** Where late and skipped records go. Default `.millrace/dropped`, or under a server its data folder. */
  readonly droppedRecordsDir?: string;
}

const OPTIONS = [
  ...(['parallelism', 'keyGroups', 'bufferTimeout', 'chaining', 'batchMemory', 'droppedRecordsDir'] as const),
  ...(['checkpoints', 'restart', 'stateBackend', 'restoreFrom', 'allowNonRestoredState'] as const),
] satisfies (keyof EnvironmentOptions)[];

type Items<T> = AsyncIterable<T> | Iterable<T>;
type ItemsOrFunction<T> = Items<T> | ((context: { readonly signal: AbortSignal }) => Items<T> | Promise<Items<T>>);

interface IterableOptions {
  /** True if the items are sure to end. Default false. */
  readonly bounded?: boolean;
  /** True if the function gives the same items each time. A restored job then passes over those that it has had. */
  readonly replayable?: boolean;
}

/** The connectors behind an environment's shorthand methods. */
export interface BuiltIns {
  collectionSource<T>(items: Iterable<T>): Source<T>;
  iterableSource<T>(items: ItemsOrFunction<T>, options?: IterableOptions): Source<T>;
  sequenceSource(first: number, last: number, options?: { perSecond?: number }): Source<number>;
  textFileSource(path: string): Source<string>;
  socketSource(host: string, port: number, options?: { delimiter?: string }): Source<string>;
  printSink(): Sink<unknown>;
}

/** Where a job is declared, starting from its sources, and then executed. */
export class Environment {
  readonly parameters = new Parameters(process.argv.slice(2));
  private readonly executor: Executor;
  private readonly builtIns: BuiltIns;
  private readonly steps: StepList;
  private readonly settings: PlanSettings & Omit<Plan, 'name' | 'nodes' | 'accumulators'>;
  private readonly accumulators: Plan['accumulators'][number][] = [];
  private readonly scope: StreamScope;
  private readonly batch: Plan['batch'];
  private mode: RuntimeMode | undefined;
  private isNextBatch = false;

  constructor(executor: Executor, builtIns: BuiltIns, options: EnvironmentOptions) {
    requireOptions(options, OPTIONS, 'createEnvironment');
    const { parallelism = 1, keyGroups = 128, bufferTimeout = 100, chaining = true, droppedRecordsDir } = options;
    this.executor = executor;
    this.builtIns = builtIns;
    this.steps = new StepList((isEmpty) => executor.setUnexecuted(this, !isEmpty));
    this.scope = {
      steps: this.steps,
      streamOf: (from, sideOutput) => new DataStream(new Upstream(this.scope, [{ from, sideOutput }])),
      printSink: () => builtIns.printSink(),
      collect: (end, name) => this.collect(end, name),
    };
    this.batch = { memoryBytes: toBytes(options.batchMemory ?? '1GiB', 'batchMemory') };
    this.settings = {
      parallelism: requireCount(executor.parallelism ?? parallelism, 'Parallelism', MAX_PARALLELISM),
      keyGroups: requireCount(keyGroups, 'keyGroups', MAX_KEY_GROUPS),
      bufferTimeout: bufferTimeout === 'never' ? Infinity : toMilliseconds(bufferTimeout, 'bufferTimeout'),
      chaining,
      droppedRecordsDir,
      recovery: toRecoveryOptions(options),
    };
  }

  /** In batch mode stages run in turn, only final results are emitted, and nothing is late. Every source must end. */
  setRuntimeMode(mode: RuntimeMode): this {
    this.mode = requireOneOf(mode, RUNTIME_MODES, 'The runtime mode');
    return this;
  }

  /** The items, in order, from one subtask. */
  fromCollection<T>(items: Iterable<T>): DataStream<T> {
    return this.fromSource(this.builtIns.collectionSource(items));
  }

  /**
   * The items of an async iterable, a Node or web stream, or a generator, as they come, from one subtask. A function
   * that gives one is called only where it is read, and again after a restart.
   */
  fromIterable<T>(items: ItemsOrFunction<T>, options?: IterableOptions): DataStream<T> {
    requireOptions(options ?? {}, ['bounded', 'replayable'], 'fromIterable');
    return this.fromSource(this.builtIns.iterableSource(items, options));
  }

  /** The whole numbers from `first` to `last`, one contiguous range per subtask. `perSecond` is the total rate. */
  fromSequence(first: number, last: number, options?: { readonly perSecond?: number }): DataStream<number> {
    requireOptions(options ?? {}, ['perSecond'], 'fromSequence');
    return this.fromSource(this.builtIns.sequenceSource(first, last, options));
  }

  /** The lines of a UTF-8 file, or of every file in a folder. A large file is read in parallel. */
  readTextFile(fileOrFolder: string): DataStream<string> {
    return this.fromSource(this.builtIns.textFileSource(fileOrFolder));
  }

  /** The lines that a TCP server sends, until it closes the connection. */
  socketTextStream(host: string, port: number, options?: { readonly delimiter?: string }): DataStream<string> {
    requireOptions(options ?? {}, ['delimiter'], 'socketTextStream');
    return this.fromSource(this.builtIns.socketSource(host, port, options));
  }

  fromSource<T, Split, Cursor, Memo>(source: Source<T, Split, Cursor, Memo>): DataStream<T> {
    const listsSplits = typeof source?.splits === 'function' || typeof source?.discover === 'function';
    if (!listsSplits || typeof source.read !== 'function' || source.bounded === undefined) {
      throw new UsageError('fromSource takes a source: an object with name, bounded, splits() and read()');
    }
    if (source.discover && (source.bounded || source.splits))
      throw new UsageError('A source with discover() must be unbounded, and has no splits()');
    const from = this.steps.add({
      name: `Source: ${source.name ?? 'custom'}`,
      work: { kind: 'source', source },
      inputs: [],
      timestamps: 'none',
      singleBecause: source.parallel === false ? 'only one subtask can read this source' : undefined,
    });
    return this.scope.streamOf(from);
  }

  /** Declares a total over the whole job: a sum of numbers, or whatever `aggregator` makes. */
  accumulator(name: string): Accumulator<number, number>;
  accumulator<T, Total>(name: string, aggregator: Required<Aggregator<T, Total>>): Accumulator<T, Total>;
  accumulator(name: string, aggregator: Required<Aggregator<never, unknown>> = SUM): Accumulator<never, unknown> {
    if (this.accumulators.some((other) => other.name === name))
      throw new UsageError(`Two accumulators are named "${name}". Each needs its own name`);
    const accumulator = newAccumulator(name, aggregator);
    this.accumulators.push(accumulator);
    return accumulator;
  }

  /**
   * Runs set-up once for the whole job. Each worker thread evaluates the job's file again; there this gives a copy of
   * the first result.
   */
  once<T>(setUp: () => T | Promise<T>): Promise<T> {
    return this.executor.once(setUp, this.settings.recovery);
  }

  /** For libraries whose steps must stay as they were when the state was made. Unlike `once`, it runs at each start. */
  keep<T extends Keepsake>(make: () => Promise<T>): Promise<T> {
    return this.executor.once(make, this.settings.recovery, true);
  }

  /** For libraries: the user cannot reach the steps that `declare` adds, so errors suggest no settings for them. */
  generateSteps(declare: () => void): void {
    this.steps.generate(declare);
  }

  /** For libraries that plan for one mode: the mode to plan for, if their user has asked them for `wish`. */
  modeFor(wish: RuntimeMode | undefined): RuntimeMode | undefined {
    const mode = this.mode === 'batch' ? this.mode : (wish ?? this.mode);
    const mustStream = this.mode === 'streaming' || this.steps.some(needsStreaming);
    return mode === 'automatic' && mustStream ? 'streaming' : mode;
  }

  /** For libraries: the steps that they declare next are for batch mode. */
  requireBatchMode(): void {
    if (this.mode === 'streaming')
      throw new UsageError('A query in batch mode cannot be part of a job in streaming mode');
    this.isNextBatch = true;
  }

  /** Runs the steps declared so far, until their input ends. */
  async execute(name?: string): Promise<ExecutionResult> {
    return withTotals(await this.executor.execute(this.takePlan(name)));
  }

  private collect<T>(end: (sink: Sink<T>) => void, name: string | undefined): AsyncGenerator<T, void> {
    const collector = new Collector<T>();
    end(collector.sink);
    // The job starts with the loop, but steps declared until then belong to the next one.
    const plan = this.takePlan(name);
    this.executor.setUnexecuted(collector, true);
    return collector.results({
      execute: (quit) => {
        this.executor.setUnexecuted(collector, false);
        return this.executor.execute(plan, quit);
      },
      once: (setUp) => this.once(setUp),
    });
  }

  private takePlan(name = 'job'): Plan {
    const { keyGroups, bufferTimeout, droppedRecordsDir, recovery } = this.settings;
    const steps = this.steps.takeAll();
    const mode = this.isNextBatch ? 'batch' : this.mode;
    this.isNextBatch = false;
    const isBatch = runsAsBatch(steps, mode);
    return {
      ...{ name, keyGroups, droppedRecordsDir, recovery, accumulators: [...this.accumulators] },
      nodes: planNodes(steps, this.settings, isBatch),
      batch: isBatch ? this.batch : undefined,
      bufferTimeout: isBatch ? Infinity : bufferTimeout,
    };
  }
}
