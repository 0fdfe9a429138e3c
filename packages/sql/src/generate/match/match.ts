// MATCH_RECOGNIZE as a pattern of the CEP library.

import type { DataStream, NewStep } from '@millrace/api';
import { type AnyOptions, type AnyPattern, pattern, patternStep, type Skip } from '@millrace/cep/library';
import type { OperatorFactory } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { Match, PatternVariable } from '../../plan/match.ts';
import { timeKindOf } from '../../plan/orders.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { isTimestamp } from '../../types/sql-type.ts';
import { rowToExternal } from '../../values/external.ts';
import { INSERT, type Row } from '../../values/row.ts';
import { Code, columnsOf, outputCode } from '../code.ts';
import { rowComparator } from '../rank/order.ts';
import { type GenerateContext, keyedBy, timedRows } from '../rows.ts';
import { compileValue, type Taken } from './values.ts';

type Found = Readonly<Record<string, Row | Row[] | undefined>>;

export function generateMatch(node: Match, context: GenerateContext): DataStream<Row> {
  const [input] = node.inputs;
  const [{ column }] = node.orderBy;
  const isByClock = timeKindOf(column, propertiesOf(input)) === 'processingTime';
  const rows = isByClock ? context.rowsOf(input) : timedRows(input, column, context);
  const upstream = keyedBy(rows, node.partitionBy, context);
  // The matcher itself orders rows by their millisecond.
  const others = node.orderBy.slice(isTimestamp(column.type) && column.type.precision > 3 ? 0 : 1);
  const options = {
    time: isByClock ? 'processing' : 'event',
    skip: skipOf(node),
    comparator: others.length > 0 ? rowComparator(others, rows.fields, context) : undefined,
    onMatch: resultMaker(node, rows.fields, context),
  } as AnyOptions;
  const step = patternStep(upstream, patternOf(node, rows.fields, context).spec, options);
  return upstream.add(forRows({ ...step, name: 'Match', sideOutputs: undefined }, rows.fields));
}

function patternOf(node: Match, inputFields: readonly Field[], sql: SqlContext): AnyPattern {
  const variables = node.pattern.map(({ name }) => name);
  let whole: AnyPattern | undefined;
  for (const variable of node.pattern) {
    const { name, condition } = variable;
    const test = condition && compileValue(condition, { inputFields, variables, tried: name }, sql);
    const step = (whole ? whole.next(name) : pattern().begin(name)) as AnyPattern;
    whole = quantified(test ? step.where((row, taken) => test(row as Row, taken as Taken)) : step, variable);
  }
  return node.within === undefined ? whole! : whole!.within(node.within);
}

function quantified(step: AnyPattern, { least, most, isGreedy }: PatternVariable): AnyPattern {
  if (most === 1) return least === 0 ? step.optional() : step;
  const repeated = (most === undefined ? step.timesOrMore(least) : step.times(least, most)).consecutive();
  return isGreedy ? repeated.greedy() : repeated;
}

function skipOf({ skip }: Match): Skip {
  if (!('variable' in skip)) return skip.to === 'NEXT ROW' ? 'toNext' : 'pastLastEvent';
  return { ...(skip.to === 'FIRST' ? { toFirst: skip.variable } : { toLast: skip.variable }), throwOnMiss: true };
}

function resultMaker(
  node: Match,
  inputFields: readonly Field[],
  sql: SqlContext,
): (found: Found, times: Pick<Taken, 'timestamp' | 'now'>) => Row[] {
  const variables = node.pattern.map(({ name }) => name);
  const needed = node.pattern.find(({ least }) => least > 0)!.name;
  const code = new Code(sql);
  const measures = node.calls.map(
    (call) => [call.field.id, `${code.bind(compileValue(call, { inputFields, variables }, sql))}(row, taken)`] as const,
  );
  const columns = new Map([...columnsOf(inputFields, 'row'), ...measures]);
  const body = (): string => `return ${outputCode(INSERT, node.fields, columns)};`;
  const resultOf = code.compileFunction<(row: Row, taken: Taken) => Row>('measures', 'row, taken', body);

  return (found, { timestamp, now }) => {
    function all(variable: string): Row[] {
      const rows = found[variable] ?? [];
      return Array.isArray(rows) ? rows : [rows];
    }
    const taken: Taken = { all, first: (name) => all(name).at(0), last: (name) => all(name).at(-1), timestamp, now };
    // Any row of the match has the partition's columns.
    return [resultOf(all(needed)[0], taken)];
  };
}

/** Rows are shown as users know them, and one at the watermark is not late: see sort/turns.ts. */
function forRows(step: NewStep, fields: readonly Field[]): NewStep {
  const { work } = step;
  if (work.kind !== 'operator') return step;
  const create: OperatorFactory = (context, output) => {
    const toExternal = rowToExternal(fields);
    const shown = (record: unknown): unknown =>
      typeof (record as Row).op === 'number' ? toExternal(record as Row) : undefined;
    const operator = work.create(
      {
        ...context,
        dropLate: (row, timestamp, watermark) => context.dropLate(shown(row), timestamp, watermark + 1),
        reject: (error, record) => context.reject(error, shown(record)),
      },
      output,
    );
    return { ...operator, watermark: (watermark) => operator.watermark!(watermark - 1) };
  };
  return { ...step, work: { ...work, create } };
}
