// NOW(), RAND() or a lookup over a changelog would take back other rows than those that were added. So each row's
// results are kept, and a retraction gets those.

import type { DataStream, Upstream } from '@millrace/api';
import {
  keysEqual,
  NO_ROW,
  type Operator,
  type OperatorContext,
  type OperatorFactory,
  type Output,
} from '@millrace/core';
import type { SqlContext } from '../library.ts';
import type { Field } from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import type { Relation } from '../plan/relation.ts';
import { INSERT, isRetraction, type Op, type Row } from '../values/row.ts';
import { Code, columnCode, columnsOf, keyCode } from './code.ts';
import { EXPIRY_ENTRIES, expiryOf } from './expiry.ts';
import { type GenerateContext, keyedBy, operatorStep } from './rows.ts';

export interface Answer {
  readonly row: Row;
  /** They mean nothing for a row that is taken back. */
  readonly results: readonly Row[];
}

/** How one subtask gets an answer from each of its records. */
interface Answering extends Pick<Operator, 'watermark'> {
  readonly answerOf: (record: never, timestamp: number) => Answer;
}

const ENTRIES = {
  counts: { scope: 'table', kind: 'table', version: 1 },
  /** A key's rows are numbered from 0, and each number is a pane. */
  results: { scope: 'panes', kind: 'panes', version: 1 },
} as const;

/** The columns by which an updating input's rows find their results again. */
export function identityOf(input: Relation): Field[] {
  const [uniqueKey] = propertiesOf(input).uniqueKeys;
  return input.fields.filter(({ id }) => uniqueKey?.includes(id) ?? true);
}

/** `calc` emits its results for each row at once. */
export function withRememberedResults(
  input: Relation,
  calc: OperatorFactory<Row, Row>,
  sql: GenerateContext,
): DataStream<Row> {
  return remembering(keyedBy(sql.rowsOf(input), identityOf(input), sql), sql, (context, output) => {
    const made: Row[] = [];
    const { record, watermark } = calc(context, { ...output, record: (result) => made.push(result) });
    function answerOf(row: Row, timestamp: number): Answer {
      if (!isRetraction(row.op)) record({ ...row }, timestamp);
      return { row, results: made.splice(0) };
    }
    return { answerOf, watermark };
  });
}

/** For results that an earlier step has found. `key` is among the `fields` of the rows. */
export function withRememberedAnswers(
  answers: DataStream<Answer>,
  fields: readonly Field[],
  key: readonly Field[],
  sql: SqlContext,
): DataStream<Row> {
  const values = keyCode(key.map((field) => columnCode(field, columnsOf(fields, 'row'))));
  const keyOf = new Code(sql).compileFunction<(answer: Answer) => null>('keyOf', '{ row }', () => `return ${values};`);
  return remembering(answers.keyBy(keyOf).upstream, sql, () => ({ answerOf: (answer: Answer) => answer }));
}

function remembering(
  keyed: Upstream,
  { settings: { stateTtl } }: SqlContext,
  open: (context: OperatorContext, output: Output<Row>) => Answering,
): DataStream<Row> {
  const create: OperatorFactory<Row, Row> = (context, output) => {
    const { flow, state } = context;
    const counts = state.table<number>('counts');
    const results = state.panes<Answer>('results');
    const { answerOf, watermark } = open(context, output);
    const expiry = expiryOf(context, stateTtl, (key, hash) => {
      for (let number = countOf(key, hash) - 1; number >= 0; number--) results.remove(results.find(key, hash, number));
      setCount(key, hash, 0);
    });

    function countOf(key: unknown, hash: number): number {
      const entry = counts.find(key, hash);
      return entry === NO_ROW ? 0 : counts.peek(entry);
    }

    function setCount(key: unknown, hash: number, count: number): void {
      const entry = counts.find(key, hash);
      if (entry !== NO_ROW) return count > 0 ? counts.write(entry, count) : counts.remove(entry);
      if (count > 0) counts.insert(key, hash, count);
    }

    function add(key: unknown, hash: number, answer: Answer): readonly Row[] {
      const count = countOf(key, hash);
      results.insert(key, hash, count, answer);
      setCount(key, hash, count + 1);
      expiry?.touch(key, hash);
      return answer.results;
    }

    function takeBack(key: unknown, hash: number, row: Row): readonly Row[] {
      const last = countOf(key, hash) - 1;
      for (let number = last; number >= 0; number--) {
        const found = results.read(results.find(key, hash, number));
        if (!keysEqual(found.row, row)) continue;
        const moved = results.read(results.find(key, hash, last));
        results.write(results.find(key, hash, number), moved);
        results.remove(results.find(key, hash, last));
        setCount(key, hash, last);
        return found.results;
      }
      // It has expired.
      return [];
    }

    function emitFrom(first: number, rows: readonly Row[], op: Op, timestamp: number): void {
      for (let i = first; i < rows.length; i++) {
        if (--flow.budget < 0 && flow.mustPause()) return flow.defer(emitFrom.bind(undefined, i, rows, op, timestamp));
        output.record({ ...rows[i], op }, timestamp);
      }
    }

    return {
      record(record, timestamp) {
        const [key, hash] = [keyed.keyOf!(record), flow.keyHash];
        const { row: change, results } = answerOf(record as never, timestamp);
        const row: Row = { ...change, op: INSERT };
        const rows = isRetraction(change.op) ? takeBack(key, hash, row) : add(key, hash, { row, results });
        emitFrom(0, rows, change.op, timestamp);
      },
      watermark,
      restored: expiry?.restored,
      wake: expiry?.wake,
    };
  };
  return keyed.add(
    operatorStep('RememberResults', create, () => ({
      kind: 'remembered results',
      entries: { ...ENTRIES, ...EXPIRY_ENTRIES },
    })),
  );
}
