// GROUP BY: its keys, the aggregates that the later clauses ask for, and what those clauses may see.

import { canonicalKey } from '@millrace/core';
import type { Call, Expression as ExpressionNode } from '../parse/expression-nodes.ts';
import type { AggregateCall, Windowing } from '../plan/aggregates.ts';
import { ColumnMaker } from '../plan/columns.ts';
import {
  callOf,
  type Column,
  columnOf,
  columnsIn,
  type Expression,
  isSameExpression,
  literal,
  newField,
  replaceParts,
} from '../plan/expression.ts';
import type { Relation } from '../plan/relation.ts';
import { type Span, SqlError } from '../sql-error.ts';
import { BIGINT, INT, withNullable } from '../types/sql-type.ts';
import { bindAggregate, isAggregateCall, resultAmong } from './aggregate-calls.ts';
import { bind, containsNode } from './expression.ts';
import { expanded, type Key } from './grouping-sets.ts';
import type { Scope } from './scope.ts';
import { boundsOver, groupWindowOf, isWindowCall, windowed } from './windows.ts';

const WINDOW_BOUND = /^(?:TUMBLE|HOP|SESSION)_(START|END|ROWTIME|PROCTIME)$/;
const GROUPING_FUNCTIONS = ['GROUPING', 'GROUPING_ID', 'GROUP_ID'];

export class Grouping {
  private readonly scope: Scope;
  private readonly inputs = new ColumnMaker();
  private readonly calls: AggregateCall[] = [];
  private readonly keys: readonly Key[];
  /** The positions of each set's keys. */
  private readonly sets: readonly (readonly number[])[];
  private readonly hasNumberAsKey: boolean;
  private readonly setNumber = newField('$set', withNullable(INT, false));
  private readonly window?: Omit<Windowing, 'partitionBy'> & { readonly of: Expression; readonly at: Span };

  /** `scope` is that of the rows before they are grouped, and `keyScope` the same for the keys. */
  constructor(sets: readonly (readonly ExpressionNode[])[], scope: Scope, keyScope: Scope) {
    this.scope = scope;
    this.hasNumberAsKey = sets.flat().some((node) => node.kind === 'literal' && node.type === 'number');
    const [windowCall, second] = new Set(sets.flat().filter(isWindowCall) as Call[]);
    if (second || (windowCall && !sets.every((set) => set.includes(windowCall))))
      throw new SqlError(
        'GROUP BY takes one window, outside any ROLLUP, CUBE or GROUPING SETS.',
        (second ?? windowCall).at,
      );
    if (windowCall) {
      const { shape, time } = groupWindowOf(windowCall, scope);
      if (shape.kind === 'SESSION' && sets.length > 1)
        throw new SqlError('SESSION with grouping sets is not supported.', windowCall.at);
      this.window = {
        shape,
        of: time,
        time: this.inputs.columnFor(time),
        bounds: boundsOver(time, windowCall.args[0].at),
        at: windowCall.at,
      };
    }

    const expressions: Expression[] = [];
    const positionOf = (node: ExpressionNode): number => {
      const key = bind(node, keyScope);
      const known = expressions.findIndex((other) => isSameExpression(other, key));
      return known >= 0 ? known : expressions.push(key) - 1;
    };
    this.sets = sets.map((set) => set.filter((node) => node !== windowCall).map(positionOf));
    this.keys = expressions.map((expression, position) => {
      const input = this.inputs.columnFor(expression);
      const isAlways = this.sets.every((set) => set.includes(position));
      return {
        expression,
        input,
        output: isAlways ? input : columnOf(newField(input.name, withNullable(input.type, true))),
      };
    });
  }

  /** What a part of SELECT, HAVING or ORDER BY means once rows are grouped. Undefined if its own parts must tell. */
  meaningOf(node: ExpressionNode): Expression | undefined {
    if (node.kind === 'call' && this.isOwn(node)) return this.ownCall(node);
    if (
      containsNode(
        node,
        (part) => part.kind === 'subquery' || (part.kind === 'call' && (!!part.over || this.isOwn(part))),
      )
    )
      return undefined;
    const { grouped, loose } = this.inKeys(bind(node, this.scope));
    if (loose && node.kind === 'identifier') throw this.notGrouped(node.parts.join('.'), node.at);
    return loose ? undefined : grouped;
  }

  /** For an expression over the rows before they are grouped. */
  require(expression: Expression, at: Span): Expression {
    const { grouped, loose } = this.inKeys(expression);
    if (loose) throw this.notGrouped(loose.name, at);
    return grouped;
  }

  addTo(relation: Relation, stateTtl: number | undefined, at: Span): Relation {
    let input = this.inputs.addTo(relation);
    let keys = this.keys.map(({ output }) => output);
    if (this.window) {
      const { shape, time, bounds, at } = this.window;
      input = windowed(input, { shape, time, bounds, partitionBy: shape.kind === 'SESSION' ? keys : [] }, at);
      keys = [...keys, ...[bounds.start, bounds.end, bounds.time].map(columnOf)];
    }
    let calls: readonly AggregateCall[] = this.calls;
    if (this.sets.length > 1) {
      ({ input, calls } = expanded(input, this.keys, this.sets, this.setNumber, calls, !this.window));
      keys = [...keys, columnOf(this.setNumber)];
    }
    const fields = [...keys, ...calls.map(({ field }) => field)];
    return { kind: 'aggregate', inputs: [input], fields, keys, calls, stateTtl, at };
  }

  private inKeys(expression: Expression): { grouped: Expression; loose?: Column } {
    const grouped = replaceParts(
      expression,
      (part) => this.keys.find((key) => isSameExpression(key.expression, part))?.output,
    );
    const isLoose = ({ id }: Column): boolean =>
      this.scope.columns.some(({ field }) => field.id === id) && !this.keys.some(({ output }) => output.id === id);
    return { grouped, loose: columnsIn(grouped).find(isLoose) };
  }

  private isOwn(call: Call): boolean {
    if (GROUPING_FUNCTIONS.includes(call.name) || WINDOW_BOUND.test(call.name)) return true;
    return !call.over && isAggregateCall(call, this.scope.validation);
  }

  private ownCall(call: Call): Expression {
    if (GROUPING_FUNCTIONS.includes(call.name)) return this.groupingOf(call);
    const [, bound] = WINDOW_BOUND.exec(call.name) ?? [];
    if (!bound) return resultAmong(this.calls, bindAggregate(call, this.scope, this.inputs));
    const { shape, time } = groupWindowOf(call, this.scope);
    if (
      !this.window ||
      canonicalKey(shape) !== canonicalKey(this.window.shape) ||
      !isSameExpression(time, this.window.of)
    )
      throw new SqlError(`${call.name} must have the same arguments as the window in GROUP BY.`, call.at);
    return columnOf(this.window.bounds[bound === 'START' ? 'start' : bound === 'END' ? 'end' : 'time']);
  }

  private groupingOf({ name, args }: Call): Expression {
    const positions = args.map((arg) => {
      const key = bind(arg, this.scope);
      const position = this.keys.findIndex(({ expression }) => isSameExpression(expression, key));
      if (position < 0) throw new SqlError(`${name} takes keys of GROUP BY.`, arg.at);
      return position;
    });
    const texts = this.sets.map((set) => String([...new Set(set)].sort()));
    const values = this.sets.map((set, number) =>
      name === 'GROUP_ID'
        ? texts.slice(0, number).filter((text) => text === texts[number]).length
        : positions.reduce((bits, position) => 2 * bits + (set.includes(position) ? 0 : 1), 0),
    );
    const [first, ...others] = values.map((value) => literal(value, BIGINT));
    const branches = others.flatMap((value, i) => [
      callOf('=', [columnOf(this.setNumber), literal(i + 1, INT)]),
      value,
    ]);
    return others.length === 0 ? first : callOf('CASE', [...branches, first], first.type);
  }

  private notGrouped(name: string, at: Span): SqlError {
    const remedy = this.hasNumberAsKey
      ? 'In Flink SQL, a number in GROUP BY is a constant and not a position, so name the column there.'
      : `Add it to GROUP BY, or put it in an aggregate such as MAX(${name}).`;
    return new SqlError(`${name} is not grouped. ${remedy}`, at);
  }
}
