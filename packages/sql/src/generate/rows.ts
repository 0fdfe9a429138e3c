// What the generator of each node works with.

import type { DataStream, Environment, NewStep, TimestampOptions, Upstream } from '@millrace/api';
import type { KeySelector, OperatorFactory } from '@millrace/core';
import type { SqlContext } from '../library.ts';
import type { Column, Field } from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import type { Relation } from '../plan/relation.ts';
import { isTimestamp } from '../types/sql-type.ts';
import type { Row } from '../values/row.ts';
import { type Exact, ticksPerMillisecond } from '../values/value.ts';
import { Code, columnCode, columnsOf, keyCode } from './code.ts';

export interface Rows {
  readonly stream: DataStream<Row>;
  /** What `c0`, `c1` and so on are. */
  readonly fields: readonly Field[];
}

export interface GenerateContext extends SqlContext {
  readonly env: Environment;
  /** Declares the steps of a node, unless it or its like has them already. */
  rowsOf(node: Relation): Rows;
  /** For one more step of a node. Its last step gets one by itself, if it has state. */
  giveUid<T>(stream: DataStream<T>, node: Relation): void;
}

/** A step that runs `create`, which gets rows. Its results have event time if its input has. */
export function operatorStep(name: string, create: OperatorFactory<Row, Row>, state?: NewStep['state']): NewStep {
  const work = { kind: 'operator', create: create as OperatorFactory, mergesLanes: state !== undefined } as const;
  return { name, work, state, timestamps: 'keeps' };
}

export function hasOneSubtask({ from }: Upstream['inputs'][number]): boolean {
  return from.singleBecause !== undefined || from.parallelism === 1;
}

/** Whether the rows come from one subtask, in order. */
export function isSingle({ upstream }: DataStream<unknown>): boolean {
  return upstream.inputs.every((input) => hasOneSubtask(input) && !input.partitioning);
}

/** Adds a step in the same subtasks as the last. Dealing a changelog out would let a retraction overtake its row. */
export function chained<R = Row>(stream: DataStream<unknown>, step: NewStep): DataStream<R> {
  return stream.upstream.add(
    isSingle(stream) ? { ...step, singleBecause: 'its rows come from one subtask, in order' } : step,
  );
}

/** `assignTimestamps`, in the same subtasks. */
export function withTimestamps(
  stream: DataStream<Row>,
  timeOf: (row: Row) => number,
  options?: TimestampOptions<Row>,
): DataStream<Row> {
  const timed = stream.assignTimestamps(timeOf, options);
  return isSingle(stream) ? timed.setParallelism(1) : timed;
}

/** Rows with equal keys meet in one subtask, and with no keys all do. `keyOf` of the result is as `keyCode` says. */
export function keyedBy({ stream, fields }: Rows, keys: readonly Field[], context: SqlContext): Upstream {
  if (keys.length === 0) return stream.upstream.asOneKey('it has no key by which to divide its rows');
  const key = keyCode(keys.map((key) => columnCode(key, columnsOf(fields, 'row'))));
  const keyOf = new Code(context).compileFunction<KeySelector>('keyOf', 'row', () => `return ${key};`);
  return stream.upstream.partitioned({ strategy: 'HASH', keyOf }, key);
}

/** Gives the whole milliseconds of a timestamp column, and refuses NULL. */
export function timeReader(fields: readonly Field[], time: Column, context: SqlContext): (row: Row) => number {
  const code = new Code(context);
  const ticks = isTimestamp(time.type) ? ticksPerMillisecond(time.type.precision) : 1;
  const slowly = (value: Exact | null): number => {
    if (value === null) throw new TypeError(`The column ${time.name} gives rows their time, so it cannot be NULL`);
    const [whole, per] = [BigInt(value), BigInt(ticks)];
    return Number((whole - (((whole % per) + per) % per)) / per);
  };
  return code.compileFunction('timeOf', 'row', () => {
    const value = columnCode(time, columnsOf(fields, 'row'));
    const quickly = ticks === 1 ? value : `Math.floor(${value} / ${ticks})`;
    return `return typeof ${value} === 'number' ? ${quickly} : ${code.bind(slowly)}(${value});`;
  });
}

/**
 * The rows of `node` with `time` as their timestamp, and watermarks that are about it. It is an event-time column, or
 * else any timestamp of input that ends, which then has no late rows.
 */
export function timedRows(node: Relation, time: Column, context: GenerateContext): Rows {
  const { stream, fields } = context.rowsOf(node);
  const timeOf = timeReader(fields, time, context);
  if (context.settings.isBatch || propertiesOf(node).roles.get(time.id)?.kind !== 'eventTime')
    return { fields, stream: withTimestamps(stream, timeOf) };
  const create: OperatorFactory<Row, Row> = (_, output) => {
    const code = new Code(context);
    const body = (): string => `${code.bind(output.record)}(row, ${code.bind(timeOf)}(row));`;
    return { record: code.compileFunction('restamp', 'row', body) };
  };
  return { fields, stream: chained(stream, operatorStep(`Time(${time.name})`, create)) };
}
