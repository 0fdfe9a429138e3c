import { MAX_PARALLELISM, requireCount, UsageError } from '@millrace/core';
import { keySelector } from './key-selector.ts';
import type { Versioning } from './state/versioning.ts';
import type { Step } from './step.ts';

/** The settings of the step just declared. */
export class StepSettings {
  readonly #step: Step | undefined;

  /** There is no step after `keyBy` and the like, which only say how records travel to the next one. */
  constructor(step: Step | undefined) {
    this.#step = step;
  }

  /** The step's name in the graph and in errors. */
  name(text: string): this {
    this.#stepFor('name').name = String(text);
    return this;
  }

  /** An identity for the step that stays the same when the job around it changes. */
  uid(text: string): this {
    this.#stepFor('uid').uid = String(text);
    return this;
  }

  /** How many subtasks run the step. */
  setParallelism(parallelism: number): this {
    const step = this.#stepFor('setParallelism');
    if (step.singleBecause && parallelism !== 1) {
      throw new UsageError(`"${step.name}" cannot have parallelism ${parallelism}: ${step.singleBecause}`);
    }
    step.parallelism = requireCount(parallelism, 'Parallelism', MAX_PARALLELISM);
    return this;
  }

  /**
   * For `reduce`, `sum` and windows: raise the version, from 1, when the shape of what they keep changes. `migrate`
   * turns a value stored by an earlier version into today's.
   */
  stateVersion(version: number, migrate?: Versioning<unknown>['migrate']): this {
    const step = this.#stepFor('stateVersion');
    if (!step.versioning)
      throw new UsageError(
        'stateVersion() follows reduce, sum or a window. Each state of a process has its own version',
      );
    step.versioning = { version, migrate };
    return this;
  }

  /** A record that makes the step throw, or that a source cannot decode, goes to the job's dropped records. */
  skipFailingRecords(): this {
    this.#stepFor('skipFailingRecords').skipsFailures = true;
    return this;
  }

  /**
   * For a source: the first restore under this label ignores the stored positions, and starts where the source's
   * options say. Later restores go on as usual, until the label changes.
   */
  startOver(label: string): this {
    const step = this.#stepFor('startOver');
    if (step.work.kind !== 'source') throw new UsageError('startOver() belongs right after a source');
    if (typeof label !== 'string' || label === '')
      throw new UsageError(
        "startOver needs a label, such as startOver('replay of March'), to know when it has done so",
      );
    step.startOver = label;
    return this;
  }

  /**
   * Says that `key` gives, for each of the step's results, the key of the last `groupBy` or `keyBy`. In batch mode, a
   * later `groupBy` with the same field, or the very same function, then needs no exchange.
   */
  keepsKey(key: string | number | ((record: never) => unknown)): this {
    this.#stepFor('keepsKey').resultKey = keySelector(key, 'keepsKey');
    return this;
  }

  /** Gives the step, and what is chained after it, a vertex of its own, with its own figures in the dashboard. */
  startNewChain(): this {
    this.#stepFor('startNewChain').startsChain = true;
    return this;
  }

  /** Gives the step a vertex that it shares with no other. */
  disableChaining(): this {
    const step = this.#stepFor('disableChaining');
    step.startsChain = step.endsChain = true;
    return this;
  }

  #stepFor(method: string): Step {
    if (this.#step) return this.#step;
    throw new UsageError(
      `${method}() cannot follow keyBy, union, sideOutput or a partitioning. Put it after the next step`,
    );
  }
}
