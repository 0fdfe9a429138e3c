// The code that all kinds of join have for their rows: for a key, for a condition and for a result.

import type { PairedInputs, Pairing } from '@millrace/api';
import type { KeySelector, OperatorContext } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Expression, Field } from '../../plan/expression.ts';
import { type Both, both, type KeyedJoin, LEFT, RIGHT, type Side } from '../../plan/joins.ts';
import { rowToExternal } from '../../values/external.ts';
import type { Op, Row } from '../../values/row.ts';
import { Code, type Columns, columnsOf, outputCode } from '../code.ts';

export const SIDE_NAMES = ['left', 'right'] as const;

/** A join, with the fields that its inputs' rows have. */
export interface JoinSpec<Node extends KeyedJoin = KeyedJoin> {
  readonly node: Node;
  readonly inputs: Both<readonly Field[]>;
  readonly keyOf: Both<KeySelector>;
  readonly context: SqlContext;
}

export function onlyOn(side: Side, row: Row): Both<Row | undefined> {
  return side === LEFT ? [row, undefined] : [undefined, row];
}

export function nullColumns(fields: readonly Field[]): Columns {
  return new Map(fields.map(({ id }) => [id, 'null']));
}

/** Statements that tell whether the condition is true. `failed` is the code of what a failure is blamed on. */
export function testCode(
  code: Code,
  condition: Expression,
  columns: Columns,
  reject: OperatorContext['reject'],
  failed: string,
): string {
  return `try { return ${code.expression(condition, columns)} === true; }
    catch (error) { ${code.bind(reject)}(error, ${failed}); return false; }`;
}

/** False for a row that is known by itself to have no partner, such as one with a NULL in its key. */
export function mayPairTest(
  { node, inputs, context }: JoinSpec,
  side: Side,
  reject: OperatorContext['reject'],
): (row: Row) => boolean {
  const code = new Code(context);
  const columns = columnsOf(inputs[side], 'row');
  const nulls = node.keys.flatMap((key) => (key.matchesNull ? [] : [`${columns.get(key.columns[side].id)} === null`]));
  const failed = `${code.bind(rowToExternal(inputs[side]))}(row)`;
  return code.compileFunction('mayPair', 'row', () => {
    const test = testCode(code, node.sideConditions[side], columns, reject, failed);
    return `if (${nulls.join(' || ') || 'false'}) return false; ${test}`;
  });
}

/** For a join that holds rows whole. */
export interface RowPairs {
  /** Whether two rows with one key meet the rest of the condition. */
  readonly passes: (left: Row, right: Row) => boolean;
  /** A side that is undefined gives NULLs. */
  readonly resultOf: (op: Op, left: Row | undefined, right: Row | undefined) => Row;
}

export function rowPairs({ node, inputs, context }: JoinSpec, reject: OperatorContext['reject']): RowPairs {
  const code = new Code(context);
  const present = both((side) => columnsOf(inputs[side], SIDE_NAMES[side]));
  const failed = both((side) => `${SIDE_NAMES[side]}: ${code.bind(rowToExternal(inputs[side]))}(${SIDE_NAMES[side]})`);
  const result = (left: Columns, right: Columns): string => outputCode('op', node.fields, new Map([...left, ...right]));
  const columns = new Map([...present[LEFT], ...present[RIGHT]]);
  return {
    passes: code.compileFunction('passes', 'left, right', () =>
      testCode(code, node.condition, columns, reject, `{ ${failed.join(', ')} }`),
    ),
    resultOf: code.compileFunction('resultOf', 'op, left, right', () => {
      return `if (right === undefined) return ${result(present[LEFT], nullColumns(inputs[RIGHT]))};
        if (left === undefined) return ${result(nullColumns(inputs[LEFT]), present[RIGHT])};
        return ${result(present[LEFT], present[RIGHT])};`;
    }),
  };
}

type LateHandler = (row: Row, timestamp: number, watermark: number) => void;

export function lateRowHandlers({ inputs }: JoinSpec, { dropLate }: OperatorContext): Both<LateHandler> {
  return both((side) => {
    const toExternal = rowToExternal(inputs[side]);
    return (row, timestamp, watermark) => dropLate(toExternal(row), timestamp, watermark);
  });
}

/** For the joins that streams have too. */
export function pairedInputs(
  { keyOf }: JoinSpec,
  emitPair: (left: Row | undefined, right: Row | undefined, timestamp: number) => void,
  late: Both<LateHandler>,
  passes?: RowPairs['passes'],
): PairedInputs {
  const pairing: Pairing = {
    emitPair: (_key, left, _leftTime, right, _rightTime, timestamp) => emitPair(left as Row, right as Row, timestamp),
    passes: passes as Pairing['passes'],
    late: { left: late[LEFT], right: late[RIGHT] } as Pairing['late'],
  };
  return { keyOf: { left: keyOf[LEFT], right: keyOf[RIGHT] }, pairing: () => pairing };
}
