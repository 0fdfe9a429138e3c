// A table or a function may answer differently the next time that it is asked. So where rows can be taken back, each
// row's results are remembered, and those are what is taken back with it.

import { type DataStream, valueState } from '@millrace/api';
import { keysEqual } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import { INSERT, isRetraction, type Op, type Row } from '../../values/row.ts';
import { Code, columnCode, columnsOf, keyCode } from '../code.ts';

export interface Answer {
  readonly row: Row;
  /** They mean nothing for a row that is taken back. */
  readonly results: readonly Row[];
}

/** Equal rows that came one after another and got equal results. All their ops are INSERT. */
interface Run extends Answer {
  times: number;
}

/** `key` is a unique key of the rows, or all of their `fields`. */
export function remembered(
  answers: DataStream<Answer>,
  fields: readonly Field[],
  key: readonly Field[],
  context: SqlContext,
): DataStream<Row> {
  const values = key.map((field) => columnCode(field, columnsOf(fields, 'answer.row')));
  const keyOf = new Code(context).compileFunction<(answer: Answer) => null>(
    'keyOf',
    'answer',
    () => `return ${keyCode(values)};`,
  );
  const { stateTtl } = context.settings;
  return answers.keyBy(keyOf).process({
    state: { answers: valueState<Run[]>(stateTtl > 0 ? { ttl: stateTtl } : {}) },
    onRecord(answer, { state }) {
      const runs = state.answers.get() ?? [];
      const row = withOp(answer.row, INSERT);
      const results = isRetraction(answer.row.op) ? takeBack(runs, row) : add(runs, row, answer.results);
      if (runs.length > 0) state.answers.set(runs);
      else state.answers.clear();
      return results.map((result) => withOp(result, answer.row.op));
    },
  });
}

function add(runs: Run[], row: Row, given: readonly Row[]): readonly Row[] {
  const results = given.map((result) => withOp(result, INSERT));
  const last = runs.at(-1);
  if (last && keysEqual([last.row, last.results], [row, results])) last.times++;
  else runs.push({ row, results, times: 1 });
  return results;
}

/** Of equal rows, the oldest goes. */
function takeBack(runs: Run[], row: Row): readonly Row[] {
  const at = runs.findIndex((run) => keysEqual(run.row, row));
  if (at < 0) return [];
  const { results } = runs[at];
  if (--runs[at].times === 0) runs.splice(at, 1);
  return results;
}

function withOp(row: Row, op: Op): Row {
  return { ...row, op };
}
