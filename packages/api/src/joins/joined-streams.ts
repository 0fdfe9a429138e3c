import { inspect } from 'node:util';
import {
  type Duration,
  requireFunction,
  requireOneOf,
  requireOptions,
  toMilliseconds,
  toSignedMilliseconds,
  UsageError,
} from '@millrace/core';
import { nameOfSideOutput } from '../side-output.ts';
import type { NewStep } from '../step.ts';
import type { DataStream } from '../streams.ts';
import type { Upstream } from '../upstream.ts';
import type { WindowAssigner } from '../windows/assigners.ts';
import { WindowedStream } from '../windows/windowed-stream.ts';
import { intervalJoinOperator, type IntervalJoinSpec, intervalJoinState } from './interval-join.ts';
import type { IntervalJoinOptions, JoinFunction, LateOutputs, Outer, Side, Sided, TableJoinOptions } from './join.ts';
import { checkOuter } from './options.ts';
import { type AnyJoinFunction, type PairedInputs, type UsersPairing, usersPairing } from './pairs.ts';
import { SidedUpstream } from './sided-upstream.ts';
import { tableJoinOperator, type TableJoinSpec, tableJoinState } from './table-join.ts';
import { WindowJoin } from './window-join.ts';

const SIDES = ['left', 'right'] as const;

/** Two streams with keys of type `K`. Each method says which records of a key meet. */
export class JoinedStreams<L, R, K> {
  private readonly inputs: Readonly<Record<Side, Upstream>>;

  constructor(left: Upstream, right: Upstream) {
    this.inputs = { left, right };
  }

  /** Pairs each left record with the right ones from `lower` to `upper` after it. A negative bound is before it. */
  between<Result, O extends Outer = never>(
    lower: Duration,
    upper: Duration,
    fn: JoinFunction<L, R, K, NoInfer<O>, Result>,
    options: IntervalJoinOptions<L, R, O> = {},
  ): DataStream<Result> {
    requireFunction(fn, 'between(lower, upper, fn)');
    requireOptions(options, ['outer', 'exclusive', 'where', 'late'], 'between');
    const { outer, exclusive, where, late } = options;
    if (exclusive !== undefined) requireOneOf(exclusive, ['lower', 'upper', 'both'], 'exclusive');
    if (where !== undefined) requireFunction(where, 'where');
    const excludes = (bound: string): number => Number(exclusive === bound || exclusive === 'both');
    const given = { fn, where, lateTo: lateOutputs(late) } as UsersPairing;
    const spec: IntervalJoinSpec = {
      ...this.pairedBy(given),
      lower: toSignedMilliseconds(lower, 'The lower bound') + excludes('lower'),
      upper: toSignedMilliseconds(upper, 'The upper bound') - excludes('upper'),
      outer: checkOuter(outer),
    };
    if (spec.lower > spec.upper) {
      throw new UsageError(
        `No time lies between ${inspect(lower)} and ${inspect(upper)}${exclusive ? ' once the exclusive bounds are left out' : ''}. ` +
          "The lower bound comes first, and is negative for right records before the left one: between('-5s', '10s', fn)",
      );
    }
    this.requireTimestamps('');
    return this.add(given, {
      name: 'interval join',
      work: { kind: 'operator', create: intervalJoinOperator(spec), mergesLanes: true },
      state: () => intervalJoinState(spec),
      timestamps: 'keeps',
    });
  }

  /** Takes the right stream as a table's changes, and pairs each left record with the version valid at its time. */
  latest<Result, O extends 'left' = never>(
    fn: JoinFunction<L, R, K, NoInfer<O>, Result>,
    options: TableJoinOptions<L, R, O> = {},
  ): DataStream<Result> {
    requireFunction(fn, 'latest');
    requireOptions(options, ['outer', 'isDelete', 'ttl', 'time', 'late'], 'latest');
    const { outer, isDelete, ttl, time = 'event', late } = options;
    if (outer !== undefined) requireOneOf<string>(outer, ['left'], 'In a join to a table, outer');
    if (isDelete !== undefined) requireFunction(isDelete, 'isDelete');
    const given = { fn: fn as unknown as AnyJoinFunction, lateTo: lateOutputs(late) };
    const spec: TableJoinSpec = {
      ...this.pairedBy(given),
      time: requireOneOf(time, ['event', 'processing'], 'time'),
      isOuter: outer !== undefined,
      isDelete: isDelete as TableJoinSpec['isDelete'],
      ttl: ttl === undefined ? Infinity : toMilliseconds(ttl, 'ttl'),
    };
    if (spec.ttl === 0) throw new UsageError('ttl must be at least 1 ms. Leave it out for versions that never end');
    if (time === 'event') this.requireTimestamps(", or join to the last version seen with { time: 'processing' }");
    else if (late) throw new UsageError('Nothing is late in processing time. Leave out the option late');
    return this.add(given, {
      name: 'join to latest',
      work: { kind: 'operator', create: tableJoinOperator(spec), mergesLanes: true },
      state: () => tableJoinState(spec),
      timestamps: 'first',
    });
  }

  /** Puts the records of both streams into the same windows. */
  window(assigner: WindowAssigner<Sided<L, R>>): WindowJoin<L, R, K> {
    const { left, right } = this.inputs;
    return new WindowJoin(new WindowedStream<Sided<L, R>, K>(new SidedUpstream(left, right), assigner));
  }

  private add<Result>({ fn, lateTo }: UsersPairing, step: NewStep): DataStream<Result> {
    const sideOutputs = SIDES.flatMap((side) => lateTo[side] ?? []);
    return this.inputs.left.add({ ...step, sideOutputs, code: String(fn) }, this.inputs.right);
  }

  private pairedBy(given: UsersPairing): PairedInputs {
    const { left, right } = this.inputs;
    return { keyOf: { left: left.keyOf!, right: right.keyOf! }, pairing: usersPairing(given) };
  }

  private requireTimestamps(alternative: string): void {
    const side = SIDES.find((side) => !this.inputs[side].hasTimestamps);
    if (side === undefined) return;
    throw new UsageError(
      `This join is in event time, but the ${side} records have no timestamps. Call assignTimestamps(fn) before keyBy${alternative}`,
    );
  }
}

function lateOutputs<L, R>(late: LateOutputs<L, R> = {}): UsersPairing['lateTo'] {
  requireOptions(late, SIDES, 'late');
  const [left, right] = SIDES.map((side) => {
    const tag = late[side];
    return tag === undefined ? undefined : nameOfSideOutput(tag, `late.${side}`);
  });
  return { left, right };
}
