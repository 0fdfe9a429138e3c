import { batchStep, chooseJoin, type DataStream, joinOperator, type Upstream, withinBudget } from '@millrace/api';
import type { BatchChoice, KeySelector, OperatorFactory, Output, SizesSeen } from '@millrace/core';
import { both, givesLeftOnly, keepsUnpaired, LEFT, type RegularJoin, RIGHT, type Side } from '../../plan/joins.ts';
import { conjunctsOf } from '../../plan/expression.ts';
import { INSERT, type Row } from '../../values/row.ts';
import { Code, columnCode, columnsOf, keyCode } from '../code.ts';
import { type JoinSpec, rowPairs } from '../join/pairs.ts';
import { type GenerateContext, keyedBy, type Rows } from '../rows.ts';

const INPUTS = ['first', 'second'] as const;
const OUTER = { inner: undefined, semi: undefined, left: 'left', anti: 'left', right: 'right', full: 'full' } as const;
/** No SQL value is an object. */
const NO_KEY = { isNull: true };

export function batchJoin(node: RegularJoin, context: GenerateContext): DataStream<Row> {
  const rows = both((side) => context.rowsOf(node.inputs[side]));
  const keyed = both((side) => divided(rows[side], node, side, context));
  const spec = { node, context, inputs: both((side) => rows[side].fields), keyOf: both((side) => keyed[side].keyOf!) };
  const work = { ...withinBudget(operatorOf(spec)), choose: (seen: SizesSeen) => choiceOf(node, seen) };
  return keyed[LEFT].add(batchStep('Join', work), keyed[RIGHT]);
}

/** Only a full join has NULL keys on both sides, which must not meet. With no keys, it has no side to broadcast. */
function divided(rows: Rows, { keys, type }: RegularJoin, side: Side, context: GenerateContext): Upstream {
  if (keys.length === 0 && type === 'full') return keyedBy(rows, [], context);
  const code = new Code(context);
  const values = keys.map(({ columns }) => columnCode(columns[side], columnsOf(rows.fields, 'row')));
  const tested = type === 'full' && side === RIGHT ? values.filter((_, i) => !keys[i].matchesNull) : [];
  const tests = tested.map((value) => `if (${value} === null) return ${code.bind(NO_KEY)};`);
  const keyOf = code.compileFunction<KeySelector>('keyOf', 'row', () => `${tests.join('')} return ${keyCode(values)};`);
  return rows.stream.upstream.partitioned({ strategy: 'HASH', keyOf }, keyCode(values));
}

function choiceOf({ type, method, hint }: RegularJoin, seen: SizesSeen): BatchChoice {
  const isLoop = method === 'nested loop';
  const stored = givesLeftOnly(type) ? RIGHT : hint?.side;
  const choice = chooseJoin(
    seen,
    (input) => !keepsUnpaired(type, INPUTS.indexOf(input) as Side),
    isLoop ? 'broadcast' : hint?.strategy,
    stored === undefined ? undefined : INPUTS[stored],
  );
  return isLoop ? { ...choice, strategy: `${choice.broadcasts ? 'broadcast ' : ''}nested loop join` } : choice;
}

/** An anti join is a left join whose pairs are dropped. */
function operatorOf(spec: JoinSpec<RegularJoin>): OperatorFactory {
  const { type, condition } = spec.node;
  return (context, output) => {
    const { passes, resultOf } = rowPairs(spec, context.reject);
    const code = new Code(spec.context);
    const result = `${code.bind(resultOf)}(${INSERT}, left, right)`;
    const fn = code.compile<(left: unknown, right: unknown) => unknown>(
      `return (left, right) => ${type === 'anti' ? `right === undefined ? ${result} : null` : result};`,
    );
    const unpaired: Output = { ...output, record: (row) => void (row === null || output.record(row, NaN)) };
    return joinOperator({
      ...{ fn, keyOf: { first: spec.keyOf[LEFT], second: spec.keyOf[RIGHT] }, outer: OUTER[type] },
      where: conjunctsOf(condition).length > 0 ? (passes as typeof fn) : undefined,
      onlyReads: true,
      wantsOnePartner: givesLeftOnly(type),
    })(context, type === 'anti' ? unpaired : output);
  };
}
