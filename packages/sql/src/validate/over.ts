// Gathers a SELECT's calls with OVER, and gives each distinct window a node.

import { canonicalKey } from '@millrace/core';
import type { Call, Frame, FrameBound as BoundNode, OrderItem, WindowSpec } from '../parse/expression-nodes.ts';
import type { NamedWindow } from '../parse/query-nodes.ts';
import type { AggregateCall } from '../plan/aggregates.ts';
import { ColumnMaker } from '../plan/columns.ts';
import type { Column } from '../plan/expression.ts';
import type { FrameBound, Over, SortKey } from '../plan/orders.ts';
import type { Relation } from '../plan/relation.ts';
import { didYouMean, SqlError } from '../sql-error.ts';
import { describeType, isInteger, isKind, isNumeric } from '../types/sql-type.ts';
import { bindAggregate, resultAmong } from './aggregate-calls.ts';
import { bind } from './expression.ts';
import type { Scope } from './scope.ts';

type OverWindow = Pick<Over, 'partitionBy' | 'orderBy' | 'frame' | 'at'> & { readonly calls: AggregateCall[] };

const SIDES = ['PRECEDING', 'CURRENT ROW', 'FOLLOWING'];

export class OverCalls {
  private readonly named: readonly NamedWindow[];
  private readonly inputs = new ColumnMaker();
  private readonly windows = new Map<string, OverWindow>();

  constructor(named: readonly NamedWindow[]) {
    this.named = named;
  }

  add(call: Call, scope: Scope): Column {
    const spec = this.whole(call.over!, this.named);
    const partitionBy = spec.partitionBy.map((key) => this.inputs.columnFor(bind(key, scope)));
    const orderBy = spec.orderBy.map((item) => sortKey(item, this.inputs.columnFor(bind(item.expression, scope))));
    const window = { partitionBy, orderBy, frame: frameOf(spec.frame, orderBy, scope) };
    const key = canonicalKey(window);
    if (!this.windows.has(key)) this.windows.set(key, { ...window, calls: [], at: call.at });
    return resultAmong(this.windows.get(key)!.calls, bindAggregate(call, scope, this.inputs));
  }

  addTo(input: Relation): Relation {
    return [...this.windows.values()].reduce<Relation>(
      (below, window) => ({
        kind: 'over',
        inputs: [below],
        fields: [...below.fields, ...window.calls.map(({ field }) => field)],
        ...window,
      }),
      this.inputs.addTo(input),
    );
  }

  private whole(spec: WindowSpec, named: readonly NamedWindow[]): WindowSpec {
    if (!spec.base) return spec;
    const { text, at } = spec.base;
    const found = named.find(({ name }) => name.text === text);
    if (!found)
      throw new SqlError(
        `There is no window ${text}.${didYouMean(
          text,
          named.map(({ name }) => name.text),
        )}`,
        at,
      );
    const base = this.whole(
      found.window,
      named.filter((other) => other !== found),
    );
    if (
      spec.partitionBy.length > 0 ||
      (spec.orderBy.length > 0 && base.orderBy.length > 0) ||
      (spec.frame && base.frame)
    )
      throw new SqlError(`A window can only add the ORDER BY or the frame that ${text} lacks.`, spec.at);
    return { ...base, orderBy: [...base.orderBy, ...spec.orderBy], frame: spec.frame ?? base.frame };
  }
}

/** NULL sorts lowest. */
export function sortKey({ descending, nulls, at }: OrderItem, column: Column): SortKey {
  if (isKind(column.type, 'MAP', 'MULTISET'))
    throw new SqlError(`${describeType(column.type, false)} has no order.`, at);
  return { column, descending, nullsFirst: nulls ? nulls === 'FIRST' : !descending };
}

function frameOf(frame: Frame | undefined, orderBy: readonly SortKey[], scope: Scope): Over['frame'] {
  if (!frame)
    return {
      unit: 'RANGE',
      start: { side: 'PRECEDING' },
      end: { side: orderBy.length > 0 ? 'CURRENT ROW' : 'FOLLOWING' },
    };
  const [start, end] = [frame.start, frame.end].map((bound) => boundOf(bound, frame.unit, orderBy, scope));
  const isEndless = (bound: FrameBound, side: string): boolean => bound.side === side && !bound.offset;
  if (
    SIDES.indexOf(start.side) > SIDES.indexOf(end.side) ||
    isEndless(start, 'FOLLOWING') ||
    isEndless(end, 'PRECEDING')
  )
    throw new SqlError('This frame ends before it starts.', frame.at);
  return { unit: frame.unit, start, end };
}

function boundOf(
  { side, offset: node }: BoundNode,
  unit: Frame['unit'],
  orderBy: readonly SortKey[],
  scope: Scope,
): FrameBound {
  if (!node) return { side };
  const offset = bind(node, scope);
  if (offset.kind !== 'literal' || offset.value === null || !(Number(offset.value) >= 0))
    throw new SqlError('The bound of a frame is a constant that is not negative.', node.at);
  if (unit === 'ROWS') {
    if (isInteger(offset.type)) return { side, offset };
    throw new SqlError('ROWS counts rows, so it takes a whole number. For a length of time, use RANGE.', node.at);
  }
  if (orderBy.length !== 1) throw new SqlError('RANGE with a bound needs exactly one key in ORDER BY.', node.at);
  const { type } = orderBy[0].column;
  const isTime = isKind(type, 'TIMESTAMP', 'TIMESTAMP_LTZ', 'DATE', 'TIME');
  if (isTime ? isKind(offset.type, 'INTERVAL_MILLIS', 'INTERVAL_MONTHS') : isNumeric(type) && isNumeric(offset.type))
    return { side, offset };
  throw new SqlError(
    `A RANGE over ${describeType(type, false)} cannot be bounded by ${describeType(offset.type, false)}.`,
    node.at,
  );
}
