// Reads and writes savepoints from outside a job. runtime knows where state lies, and api what it means.

import {
  type ItemOf,
  type KeyedTimer,
  type KeyedValue,
  type NewStates,
  readItems,
  readKeyed,
  readTimers,
  readWindows,
  requireKeyGroups,
  type StateDeclaration,
  toStoredStates,
  type ValueOf,
  type WindowValue,
} from '../packages/api/src/index.ts';
import {
  composeSavepoint,
  type OpenSavepoint,
  openSavepoint,
  requireStep,
  type SavedStep,
  type SavepointStep,
  type StepReference,
} from '../packages/runtime/src/index.ts';

/** The state in a savepoint or checkpoint. Keys come in no particular order. */
export class Savepoint {
  readonly path: string;
  /** When it was taken, in milliseconds since 1970. */
  readonly time: number;
  readonly keyGroups: number;
  readonly steps: readonly SavepointStep[];
  readonly #opened: OpenSavepoint;

  /** @internal */
  constructor(opened: OpenSavepoint) {
    this.path = opened.path!;
    this.time = opened.manifest.time;
    this.keyGroups = opened.manifest.keyGroups;
    this.steps = opened.steps.map(({ summary }) => summary);
    this.#opened = opened;
  }

  /** @internal */
  static async open(from: string | Savepoint): Promise<OpenSavepoint> {
    return from instanceof Savepoint ? from.#opened : openSavepoint(from);
  }

  /** Each key's value: an array for a list state, a `Map` for a map state. `reduce` and `sum` keep `'results'`. */
  keyed<State, K = unknown>(
    step: StepReference,
    state: string,
    declaration: StateDeclaration<State, 'key'>,
  ): AsyncIterable<KeyedValue<ValueOf<State>, K>>;
  keyed<V = unknown, K = unknown>(step: StepReference, state: string): AsyncIterable<KeyedValue<V, K>>;
  keyed(step: StepReference, state: string, declaration?: StateDeclaration<unknown>): AsyncIterable<unknown> {
    return readKeyed(this.#step(step), state, declaration, this.time);
  }

  /** The accumulators of open windows; of their slices, where sliding windows share those. */
  windows<V = unknown, K = unknown>(step: StepReference): AsyncIterable<WindowValue<V, K>> {
    return readWindows(this.#step(step)) as AsyncIterable<WindowValue<V, K>>;
  }

  timers<K = unknown>(step: StepReference): AsyncIterable<KeyedTimer<K>> {
    return readTimers(this.#step(step)) as AsyncIterable<KeyedTimer<K>>;
  }

  /** State that does not go by key: the items of all subtasks, or the `[key, value]` pairs of a broadcast state. */
  items<Declaration extends StateDeclaration<unknown, 'subtask'>>(
    step: StepReference,
    state: string,
    declaration: Declaration,
  ): ItemOf<Declaration>[];
  items<T = unknown>(step: StepReference, state: string): T[];
  items(step: StepReference, state: string, declaration?: StateDeclaration<unknown>): unknown[] {
    return readItems(this.#step(step), state, declaration);
  }

  #step(reference: StepReference): SavedStep {
    return requireStep(this.#opened.steps, reference);
  }
}

/** `path` is a savepoint, a `chk-<n>.json`, or a checkpoint folder. Every file is checked first. */
export async function readSavepoint(path: string): Promise<Savepoint> {
  return new Savepoint(await openSavepoint(path));
}

export interface WriteSavepointOptions {
  /** What the new savepoint starts as a copy of. Several are merged. */
  readonly from?: string | Savepoint | readonly (string | Savepoint)[];
  /** That of the job which is to restore it. Default 128, or that of `from`. */
  readonly keyGroups?: number;
  /** Steps of `from` to leave out. */
  readonly drop?: readonly StepReference[];
  /** States to add or replace, by the uid or name of a step of `from`, or by the uid of a new one. */
  readonly steps?: Readonly<Record<string, NewStates>>;
}

/** Writes a savepoint in a new folder inside `directory`, and gives that folder. */
export async function writeSavepoint(directory: string, options: WriteSavepointOptions): Promise<string> {
  const { drop = [], steps = {} } = options;
  const from = await Promise.all([options.from ?? []].flat().map((each) => Savepoint.open(each)));
  const keyGroups = requireKeyGroups(options.keyGroups ?? from.at(0)?.manifest.keyGroups);
  const now = Date.now();
  const changes = Object.entries(steps).map(
    ([reference, states]) => [reference, (step: SavedStep) => toStoredStates(step, states, now)] as const,
  );
  return composeSavepoint(directory, { from, keyGroups, drop, changes: new Map(changes) });
}
