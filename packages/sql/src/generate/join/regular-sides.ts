// What each side of a regular join stores, and the code with which its rows meet the other side's entries.

import type { OperatorContext } from '@millrace/core';
import { columnsIn, type Field, hasField } from '../../plan/expression.ts';
import { givesLeftOnly, keepsUnpaired, LEFT, otherSide, type RegularJoin, RIGHT, type Side } from '../../plan/joins.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { isKind } from '../../types/sql-type.ts';
import { rowToExternal } from '../../values/external.ts';
import type { Op, Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { Code, columnCode, type Columns, columnsOf, outputCode } from '../code.ts';
import { entryColumns, entryLayout, type EntryLayout } from './entries.ts';
import { type JoinSpec, nullColumns, testCode } from './pairs.ts';

export interface SidePlan {
  readonly layout: EntryLayout;
  readonly isUpdating: boolean;
  /** 0 for none. */
  readonly ttl: number;
  /** Whether a row is a result by itself when it has partners (semi), when it has none (outer, anti), or never. */
  readonly showsAlone: 'paired' | 'unpaired' | undefined;
  /** The right of a semi or anti join, where a second equal row makes no difference. */
  readonly isSet: boolean;
}

/** `row` is of one side. The entry at `at` in `values` is of the other, and has the same key. */
export interface Meeting {
  readonly passes: (row: Row, values: readonly Value[], at: number) => boolean;
  readonly pairOf: (op: Op, row: Row, values: readonly Value[], at: number) => Row;
  readonly rowAlone: (op: Op, row: Row) => Row;
  readonly entryAlone: (op: Op, row: Row, values: readonly Value[], at: number) => Row;
}

export function sidePlan({ node, inputs, context }: JoinSpec<RegularJoin>, side: Side): SidePlan {
  const needed = [...node.fields, ...columnsIn(node.condition)];
  const inKey = node.keys.map(({ columns }) => columns[side]).filter(isToldByKey);
  const stored = inputs[side].filter((field) => hasField(needed, field) && !hasField(inKey, field));
  const { isUpdating } = propertiesOf(node.inputs[side]);
  const ttl = node.stateTtls?.[side] ?? context.settings.stateTtl;
  const isSet = side === RIGHT && givesLeftOnly(node.type);
  const isSemi = side === LEFT && node.type === 'semi';
  const showsAlone = isSemi ? 'paired' : keepsUnpaired(node.type, side) ? 'unpaired' : undefined;
  const layout = entryLayout(stored, {
    times: isUpdating || isSet || ttl > 0 || stored.length === 0,
    partners: showsAlone !== undefined,
    expiry: ttl > 0,
  });
  return { layout, isUpdating, ttl, showsAlone, isSet };
}

/** 0 and -0 are one key, but two values. */
function isToldByKey({ type }: Field): boolean {
  return !isKind(type, 'FLOAT', 'DOUBLE', 'ARRAY', 'MULTISET', 'MAP', 'ROW');
}

export function meetingOf(
  { node, inputs, context }: JoinSpec<RegularJoin>,
  side: Side,
  otherLayout: EntryLayout,
  reject: OperatorContext['reject'],
): Meeting {
  const code = new Code(context);
  const other = otherSide(side);
  const ofRow = columnsOf(inputs[side], 'row');
  const ofKey = node.keys.map(({ columns }) => [columns[other].id, columnCode(columns[side], ofRow)] as const);
  const ofEntry = new Map([...ofKey, ...entryColumns(otherLayout)]);
  const result = (name: string, own: Columns, others: Columns): string =>
    `${name}(op, row, values, at) { return ${outputCode('op', node.fields, new Map([...own, ...others]))}; }`;
  const failed = `${code.bind(rowToExternal(inputs[side]))}(row)`;
  const passes = code.function('passes', 'row, values, at', () =>
    testCode(code, node.condition, new Map([...ofRow, ...ofEntry]), reject, failed),
  );
  return code.compile(`return {
    passes: ${passes},
    ${result('pairOf', ofRow, ofEntry)},
    ${result('rowAlone', ofRow, nullColumns(inputs[other]))},
    ${result('entryAlone', nullColumns(inputs[side]), ofEntry)},
  }`);
}
