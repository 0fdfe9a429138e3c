// A join to the latest version of a table. In event time, both sides wait in panes by timestamp, and the watermark
// plays them in order: at each time the table's changes, and then the left records. So there is no search, and a key
// needs only its current version. In processing time nothing waits.

import {
  copyValue,
  formatDuration,
  NO_ROW,
  NO_SPLIT,
  type Operator,
  type OperatorContext,
  type OperatorFactory,
  type Output,
  refusePromise,
  type StateSpec,
} from '@millrace/core';
import { TIME_ENTRY } from '../state/restored-time.ts';
import { internalEntry } from '../state/versioning.ts';
import { viewable, viewOf } from '../state/viewing.ts';
import { EventTime } from './event-time.ts';
import { appendTo } from './lists.ts';
import type { PairedInputs, Pairing } from './pairs.ts';
import { type Change, VERSION_ENTRIES, VERSION_VIEW, Versions } from './versions.ts';

export interface TableJoinSpec extends PairedInputs {
  readonly time: 'event' | 'processing';
  readonly isOuter: boolean;
  readonly isDelete: ((right: unknown) => unknown) | undefined;
  /** Infinity for none. */
  readonly ttl: number;
  /** Whether a left record behind the watermark is joined after all, if its version is still the current one. */
  readonly joinsLate?: boolean;
}

interface Parts {
  readonly versions: Versions;
  readonly late: Pairing['late'];
  /** Emits the result, if any, for a left record at `time`. */
  readonly join: (key: unknown, hash: number, record: unknown, time: number) => void;
  /** Undefined if the record was rejected. */
  readonly changeOf: (record: unknown) => Change | undefined;
  readonly expire: (time: number) => Generator<void>;
}

const WAITING = '#waiting';
const CHANGES = '#changes';
const LATE_VERSION =
  'A version of the table came behind the watermark. It counts from now on, but records that were joined before it ' +
  "have missed it. Raise the table's outOfOrderness to wait for such versions";

export function tableJoinState({ time, ttl }: Pick<TableJoinSpec, 'time' | 'ttl'>): StateSpec {
  const pending = { [WAITING]: internalEntry('panes'), [CHANGES]: internalEntry('panes'), ...TIME_ENTRY };
  const spec = {
    kind: `${time}-time join to a table${ttl < Infinity ? ` with a ttl of ${formatDuration(ttl)}` : ''}`,
    entries: { ...VERSION_ENTRIES, ...(time === 'event' && pending) },
    expires: ttl < Infinity,
  };
  const views = {
    version: VERSION_VIEW,
    waiting: viewOf<unknown[]>(WAITING, (records, timestamp) => records.map((record) => ({ timestamp, record }))),
    changes: viewOf<Change>(CHANGES, (change, timestamp) => [{ timestamp, ...change }]),
  };
  return viewable(spec, { views });
}

export function tableJoinOperator(spec: TableJoinSpec): OperatorFactory {
  return (context, output) => (spec.time === 'event' ? inEventTime : inProcessingTime)(spec, context, output);
}

/** What is alike in both kinds of time. */
function partsOf(spec: TableJoinSpec, context: OperatorContext, emit: Output['record']): Parts {
  const versions = new Versions(context.state, spec.ttl);
  const { emitPair, late } = spec.pairing(context, emit);
  return {
    versions,
    late,
    join(key, hash, record, time) {
      const version = versions.validAt(key, hash, time);
      if (version || spec.isOuter) emitPair(key, record, time, version?.record, version?.since, time);
    },
    changeOf(record) {
      try {
        return { isDelete: Boolean(refusePromise(spec.isDelete?.(copyValue(record)))), record };
      } catch (error) {
        return void context.reject(error, record);
      }
    },
    *expire(time) {
      const { flow } = context;
      while (versions.expireOne(time)) if (--flow.budget < 0 && flow.mustPause()) yield;
    },
  };
}

function inEventTime(spec: TableJoinSpec, context: OperatorContext, output: Output): Operator {
  const { flow, state } = context;
  const { versions, late, join, changeOf, expire } = partsOf(spec, context, output.record);
  const waiting = state.panes<unknown[]>(WAITING);
  const changes = state.panes<Change>(CHANGES);
  const time = new EventTime(context);
  const earliestPending = (): number => Math.min(waiting.paneFrom(-Infinity), changes.paneFrom(-Infinity));
  /** Nothing is pending before `due`. */
  const status = { due: Infinity, hasWarned: false };

  function takeLateRecord(key: unknown, hash: number, timestamp: number, record: unknown): void {
    const current = versions.validAt(key, hash, timestamp);
    const isKnown = current ? current.since <= timestamp : !spec.isDelete && spec.ttl === Infinity;
    if (spec.joinsLate && isKnown) join(key, hash, record, timestamp);
    else late.left(record, timestamp, time.reachedFor(hash));
  }

  function takeLateChange(key: unknown, hash: number, timestamp: number, change: Change): void {
    const current = versions.validAt(key, hash, timestamp);
    if (current && current.since > timestamp) return late.right(change.record, timestamp, time.reachedFor(hash));
    versions.apply(key, hash, timestamp, change);
    if (!status.hasWarned) context.warn(LATE_VERSION);
    status.hasWarned = true;
  }

  function* advanceTo(watermark: number): Generator<void> {
    for (let due; (due = status.due) <= watermark && due < Infinity; status.due = earliestPending()) {
      for (const { key, hash, value } of changes.entriesOf(due)) {
        versions.apply(key, hash, due, value);
        if (--flow.budget < 0 && flow.mustPause()) yield;
      }
      for (const { key, hash, value } of waiting.entriesOf(due)) {
        for (const record of value) {
          flow.split = NO_SPLIT;
          flow.keyHash = hash;
          join(key, hash, record, due);
          if (--flow.budget < 0 && flow.mustPause()) yield;
        }
      }
      changes.dropPane(due);
      waiting.dropPane(due);
    }
    yield* expire(watermark);
    output.watermark(watermark);
  }

  return {
    restored() {
      versions.restored();
      status.due = earliestPending();
    },
    record(record, timestamp) {
      if (!time.admits(record, timestamp)) return;
      const [key, hash] = [spec.keyOf.left(record), flow.keyHash];
      if (timestamp <= time.reachedFor(hash)) return takeLateRecord(key, hash, timestamp, record);
      appendTo(waiting, key, hash, timestamp, record);
      status.due = Math.min(status.due, timestamp);
    },
    secondRecord(record, timestamp) {
      const change = time.admits(record, timestamp) && changeOf(record);
      if (!change) return;
      const [key, hash] = [spec.keyOf.right(record), flow.keyHash];
      if (timestamp <= time.reachedFor(hash)) return takeLateChange(key, hash, timestamp, change);
      const row = changes.find(key, hash, timestamp);
      if (row === NO_ROW) changes.insert(key, hash, timestamp, change);
      else changes.write(row, change);
      status.due = Math.min(status.due, timestamp);
    },
    status: () => ({ nextEventTime: status.due }),
    watermark: time.onWatermark((watermark) => {
      if (watermark >= Math.min(status.due, versions.nextExpiry)) flow.drive(advanceTo(watermark));
      else output.watermark(watermark);
    }),
    idle: (isIdle) => flow.inOrder(() => output.idle(isIdle)),
  };
}

function inProcessingTime(spec: TableJoinSpec, context: OperatorContext, output: Output): Operator {
  const { flow, wakeAt } = context;
  // The function sees the clock, and its result keeps the left record's event time.
  const current = { timestamp: NaN };
  const { versions, join, changeOf, expire } = partsOf(spec, context, (result) =>
    output.record(result, current.timestamp),
  );

  function* catchUpWithClock(): Generator<void> {
    yield* expire(flow.now);
    wakeAt(versions.nextExpiry);
  }

  return {
    prefetch: (hashes) => versions.prefetch(hashes),
    restored() {
      versions.restored();
      wakeAt(versions.nextExpiry);
    },
    record(record, timestamp) {
      current.timestamp = timestamp;
      join(spec.keyOf.left(record), flow.keyHash, record, flow.now);
    },
    secondRecord(record) {
      const change = changeOf(record);
      if (change) versions.apply(spec.keyOf.right(record), flow.keyHash, flow.now, change);
      wakeAt(versions.nextExpiry);
    },
    wake: () => flow.drive(catchUpWithClock()),
  };
}
