// Each record is stored, and meets those of the other side that came before it, so a pair is emitted once. A record is
// late below the watermark, and kept while a partner could come that is not late.
//
// On an outer side, a record that arrives to no partner sets a timer at its own timestamp, which is looked at when no
// partner can come any more. An inner join has no timers.

import {
  formatDuration,
  type KeySelector,
  NO_SPLIT,
  type Operator,
  type OperatorContext,
  type OperatorFactory,
  type StateSpec,
} from '@millrace/core';
import { TIME_ENTRY } from '../state/restored-time.ts';
import { Timers } from '../state/timers.ts';
import { internalEntry } from '../state/versioning.ts';
import { viewable } from '../state/viewing.ts';
import { EventTime } from './event-time.ts';
import type { Outer, Side } from './join.ts';
import { keeps } from './options.ts';
import type { PairedInputs, Pairing } from './pairs.ts';
import { type Scan, Timeline, timelineEntries, timelineView } from './timeline.ts';

export interface IntervalJoinSpec extends PairedInputs {
  /** Both are included. */
  readonly lower: number;
  readonly upper: number;
  readonly outer: Outer | undefined;
  /** Whether the watermark must stay behind both records of every pair, and not only behind the later one. */
  readonly keepsBothTimes?: boolean;
}

interface Half {
  readonly keyOf: KeySelector;
  readonly isLeft: boolean;
  /** A record's partners are from `nearest` to `furthest` after it. */
  readonly nearest: number;
  readonly furthest: number;
  readonly records: Timeline;
  /** Undefined unless the side is outer. */
  readonly unmatched: Timers | undefined;
  readonly late: OperatorContext['dropLate'];
}

export function intervalJoinState({
  lower,
  upper,
  outer,
}: Pick<IntervalJoinSpec, 'lower' | 'upper' | 'outer'>): StateSpec {
  const panes = internalEntry('panes');
  const spec = {
    kind: `${outer ? `${outer} outer` : 'inner'} interval join from ${formatDuration(lower)} to ${formatDuration(upper)}`,
    entries: {
      ...timelineEntries('left'),
      ...timelineEntries('right'),
      '#unmatched left': panes,
      '#unmatched right': panes,
      ...TIME_ENTRY,
    },
    expires: true,
  };
  return viewable(spec, { views: { left: timelineView('left'), right: timelineView('right') } });
}

function halfOf(side: Side, spec: IntervalJoinSpec, context: OperatorContext, { late }: Pairing): Half {
  const { lower, upper, outer } = spec;
  const isLeft = side === 'left';
  return {
    keyOf: spec.keyOf[side],
    isLeft,
    nearest: isLeft ? lower : -upper,
    furthest: isLeft ? upper : -lower,
    // With periods of this length, a record's partners lie in two at most.
    records: new Timeline(context.state, side, Math.max(1, upper - lower)),
    unmatched: keeps(outer, side) ? new Timers(context.state.panes(`#unmatched ${side}`)) : undefined,
    late: late[side],
  };
}

export function intervalJoinOperator(spec: IntervalJoinSpec): OperatorFactory {
  return (context, output): Operator => {
    const { flow } = context;
    const time = new EventTime(context);
    const pairing = spec.pairing(context, output.record);
    const { emitPair, passes } = pairing;
    const left = halfOf('left', spec, context, pairing);
    const right = halfOf('right', spec, context, pairing);
    /** Keeps the watermark below every record that may yet be emitted alone. */
    const holdBack = Math.max(
      ...[left, right].map((half) => (half.unmatched || spec.keepsBothTimes ? Math.max(0, half.furthest) + 1 : 0)),
    );
    /** They are prefetched at the first of their records, which tells their side and roughly their time. */
    const coming: { hashes: Int32Array | undefined } = { hashes: undefined };

    function take(own: Half, other: Half, record: unknown, timestamp: number): void {
      if (!time.admits(record, timestamp)) return;
      const reached = time.reachedFor(flow.keyHash);
      if (timestamp < reached) return own.late(record, timestamp, reached);
      if (coming.hashes) {
        own.records.prefetch(coming.hashes, timestamp, timestamp);
        other.records.prefetch(coming.hashes, timestamp + own.nearest, timestamp + own.furthest);
        coming.hashes = undefined;
      }
      const key = own.keyOf(record);
      const partners = other.records.scan(key, flow.keyHash, timestamp + own.nearest, timestamp + own.furthest);
      meet(own, partners, record, timestamp, false);
    }

    /** Emits the record's pairs, and then stores it. */
    function meet(own: Half, partners: Scan, record: unknown, timestamp: number, isMatched: boolean): void {
      const { key, hash } = partners;
      while (partners.next()) {
        const { record: partner, time: partnerTime } = partners;
        if (!passes || (own.isLeft ? passes(record, partner) : passes(partner, record))) {
          isMatched = true;
          if (!partners.isMatched && (own.isLeft ? right : left).unmatched) partners.markMatched();
          const later = Math.max(timestamp, partnerTime);
          if (own.isLeft) emitPair(key, record, timestamp, partner, partnerTime, later);
          else emitPair(key, partner, partnerTime, record, timestamp, later);
        }
        if (--flow.budget < 0 && flow.mustPause())
          return flow.defer(meet.bind(undefined, own, partners, record, timestamp, isMatched));
      }
      if (timestamp + own.furthest >= time.reachedFor(hash)) {
        own.records.add(key, hash, timestamp, record, isMatched);
        if (!isMatched) own.unmatched?.set(key, hash, timestamp);
      } else if (!isMatched && own.unmatched) {
        emitAlone(own, key, record, timestamp);
      }
    }

    function emitAlone({ isLeft }: Half, key: unknown, record: unknown, timestamp: number): void {
      if (isLeft) emitPair(key, record, timestamp, undefined, undefined, timestamp);
      else emitPair(key, undefined, undefined, record, timestamp, timestamp);
    }

    /** Ends the records before `limit`. */
    function* expire(half: Half, limit: number): Generator<void> {
      const { records, unmatched } = half;
      while (unmatched?.hasDue(limit) && unmatched.due < limit) {
        const timestamp = unmatched.due;
        const { key, hash } = unmatched.take();
        const scan = records.scan(key, hash, timestamp, timestamp);
        while (scan.next()) {
          flow.split = NO_SPLIT;
          flow.keyHash = hash;
          if (!scan.isMatched) emitAlone(half, key, scan.record, timestamp);
          if (--flow.budget < 0 && flow.mustPause()) yield;
        }
      }
      while (records.hasPeriodBefore(limit)) {
        records.freeEarliestPeriod();
        if (--flow.budget < 0 && flow.mustPause()) yield;
      }
    }

    function* advanceTo(watermark: number): Generator<void> {
      yield* expire(left, watermark - left.furthest);
      yield* expire(right, watermark - right.furthest);
      output.watermark(watermark - holdBack);
    }

    return {
      prefetch: (hashes) => void (coming.hashes = hashes),
      restored() {
        for (const { records, unmatched } of [left, right]) {
          records.restored();
          unmatched?.hasDue(-Infinity);
        }
      },
      status: () => ({ nextEventTime: Math.min(nextAlone(left), nextAlone(right)) }),
      record: (record, timestamp) => take(left, right, record, timestamp),
      secondRecord: (record, timestamp) => take(right, left, record, timestamp),
      watermark: time.onWatermark((watermark) => {
        if (hasExpired(left, watermark) || hasExpired(right, watermark)) flow.drive(advanceTo(watermark));
        else output.watermark(watermark - holdBack);
      }),
      idle: (isIdle) => flow.inOrder(() => output.idle(isIdle)),
    };
  };
}

/** The watermark at which a record that has no partner by then is emitted. */
function nextAlone({ unmatched, furthest }: Half): number {
  return (unmatched?.due ?? Infinity) + furthest + 1;
}

function hasExpired({ records, unmatched, furthest }: Half, watermark: number): boolean {
  const limit = watermark - furthest;
  return records.hasPeriodBefore(limit) || (unmatched !== undefined && unmatched.due < limit);
}
