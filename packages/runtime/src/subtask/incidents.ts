import {
  type Failure,
  type Flow,
  isOutage,
  type OperatorContext,
  type PlanNode,
  StateBackendError,
  toFailure,
  toJsonLine,
  type Unreadable,
  UsageError,
} from '@millrace/core';
import type { CoordinatorLink, DroppedRecord, Origin } from '../deployment.ts';
import { COUNTER, STEP_COUNTER } from './counters.ts';
import { OperatorError, showRecord } from './failure.ts';

/** Dropped records are sent on, and waited for, when they reach this much text. */
const MAX_UNSENT_CHARACTERS = 1 << 16;

const NEVER_SKIPPED = [UsageError, StateBackendError, OperatorError];
const TO_SKIP = 'To set such records aside, add .skipFailingRecords() to this step.';

interface IncidentOptions {
  readonly vertexId: string;
  readonly subtask: number;
  readonly flow: Flow;
  readonly counters: Float64Array;
  readonly stepCountersOf: (node: PlanNode) => Float64Array;
  readonly coordinator: CoordinatorLink;
}

export interface NodeIncidents extends Pick<OperatorContext, 'reject' | 'skip' | 'dropLate' | 'warn'> {
  /** Fails the job, for an error that concerns no record. */
  readonly fail: (error: unknown) => never;
  /** Fails the job, for an error that skipping cannot get past. */
  readonly failOn: (error: unknown, record: unknown) => never;
  /** As `reject`, for a record that is no longer the current one. */
  readonly rejectEarlier: (error: unknown, record: unknown) => void;
  readonly rejectUnreadable: (unreadable: Unreadable) => void;
  /** A warning that concerns no record. */
  readonly announce: (message: string) => void;
}

/** What becomes of one subtask's errors, warnings, and late and skipped records. */
export class Incidents {
  /** The last barrier that the subtask passed, which says with which checkpoint its dropped records are committed. */
  afterBarrier = 0;
  private readonly options: IncidentOptions;
  private unsent: DroppedRecord[] = [];
  private unsentCharacters = 0;

  constructor(options: IncidentOptions) {
    this.options = options;
  }

  of(node: PlanNode): NodeIncidents {
    const { vertexId, subtask, counters, coordinator } = this.options;
    const operator = node.name;
    const toSkip = node.isGenerated ? undefined : TO_SKIP;
    const stepCounters = this.options.stepCountersOf(node);
    const raise = (error: unknown, about: Partial<Failure>, origin?: Origin): never => {
      if (error instanceof OperatorError) throw error;
      const failure = {
        ...toFailure(error),
        operator,
        vertexId,
        subtask,
        declaredAt: node.declaration.stack,
        ...about,
      };
      throw new OperatorError(failure, origin, error);
    };
    const failOn = (error: unknown, record: unknown, origin?: Origin, hint?: string): never =>
      raise(error, { record: showRecord(record), hint, isOutage: isOutageOn(error, record) }, origin);
    const skip = (error: string, record: unknown, from: Pick<DroppedRecord, 'origin' | 'position'>): void => {
      counters[COUNTER.skippedRecords]++;
      stepCounters[STEP_COUNTER.skippedRecords]++;
      this.drop({ reason: 'skipped', operator, details: { error }, ...from }, record);
    };
    const reject = (error: unknown, record: unknown, origin?: Origin): void => {
      // Skipping would turn an outage into lost records.
      if (NEVER_SKIPPED.some((kind) => error instanceof kind) || isOutageOn(error, record))
        failOn(error, record, origin);
      if (!node.skipsFailures) failOn(error, record, origin, toSkip);
      const { name, message } = toFailure(error);
      skip(`${name}: ${message}`, record, { origin });
    };

    return {
      fail: (error) => raise(error, {}),
      failOn: (error, record) => failOn(error, record, this.origin()),
      reject: (error, record) => reject(error, record, this.origin()),
      rejectEarlier: (error, record) => reject(error, record),
      rejectUnreadable: ({ fault, raw, position }) => {
        const [message, origin] = [`The record ${fault}`, this.origin()];
        if (node.skipsFailures) return skip(message, raw, { origin, position });
        // Reading it again would give the same, so the job must not restart for it.
        const hint = (node.work.kind === 'source' ? node.work.source.howToSkip : undefined) ?? toSkip;
        raise(new UsageError(message), { record: showRecord(raw), position, hint }, origin);
      },
      skip: (why, record) => skip(why, record, { origin: this.origin() }),
      dropLate: (record, timestamp, watermark) => {
        counters[COUNTER.lateRecords]++;
        stepCounters[STEP_COUNTER.lateRecords]++;
        const details = { timestamp, watermark: Math.min(watermark, Number.MAX_SAFE_INTEGER) };
        this.drop({ reason: 'late', operator, details, origin: this.origin() }, record);
      },
      announce: (message) => coordinator.report({ type: 'warning', operator, message }),
      warn: (message) => coordinator.report({ type: 'warning', operator, message, origin: this.origin() }),
    };
  }

  flush(): void {
    if (this.unsent.length === 0) return;
    const { flow, coordinator } = this.options;
    flow.waitFor(coordinator.call({ type: 'store-dropped', records: this.unsent, afterBarrier: this.afterBarrier }));
    this.unsent = [];
    this.unsentCharacters = 0;
  }

  private drop(why: Omit<DroppedRecord, 'json'>, record: unknown): void {
    const json = toJsonLine(record);
    this.unsent.push({ ...why, json });
    if ((this.unsentCharacters += json.length + 100) >= MAX_UNSENT_CHARACTERS) this.flush();
  }

  private origin(): Origin {
    return { split: this.options.flow.split, index: this.options.flow.indexInSplit };
  }
}

/** An error that only quotes its record, such as a log line about a timeout, is not an outage. */
function isOutageOn(error: unknown, record: unknown): boolean {
  return isOutage(error) && isOutage(error, showRecord(record, Infinity));
}
