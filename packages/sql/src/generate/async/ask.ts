import { type DataStream, flatMapAsyncStep, mapAsyncStep, type RetryOptions } from '@millrace/api';
import { propertiesOf } from '../../plan/properties.ts';
import type { Relation } from '../../plan/relation.ts';
import { isRetraction, type Row } from '../../values/row.ts';
import { type Answer, identityOf, withRememberedAnswers } from '../remembered.ts';
import { chained, type GenerateContext, keyedBy } from '../rows.ts';

/** What one subtask asks. */
export interface Asked {
  readonly resultsOf: (row: Row) => readonly Row[] | Promise<readonly Row[]>;
  readonly close?: () => void | Promise<void>;
}

export interface Question {
  /** For a message: "The lookup in rates". */
  readonly what: string;
  readonly open: () => Asked;
  readonly retry?: RetryOptions<never>;
  /** The milliseconds that an answer may spend waiting on purpose. */
  readonly pauses?: number;
}

/** As in Flink. */
const TIMEOUT_MINUTES = 3;

/** The results for each row of `input`, in the order of the rows, with many under way at once. */
export function askForEach(
  input: Relation,
  { what, open, retry, pauses = 0 }: Question,
  context: GenerateContext,
): DataStream<Row> {
  const rows = context.rowsOf(input);
  const hooks = { open, close: (asked: Asked) => asked.close?.() };
  const options = {
    retry,
    timeout: TIMEOUT_MINUTES * 60_000 + pauses,
    onTimeout(): never {
      throw new DOMException(`${what} gave no answer in ${TIMEOUT_MINUTES} minutes`, 'TimeoutError');
    },
  };
  if (!propertiesOf(input).isUpdating) {
    const onRecord = (row: Row, { opened }: { opened: Asked }): unknown => opened.resultsOf(row);
    return chained(rows.stream, flatMapAsyncStep({ ...hooks, onRecord }, options));
  }

  // Calls that are open at a checkpoint follow their key in a rescale, so a retraction cannot overtake its row.
  const key = identityOf(input);
  const onRecord = async (row: Row, { opened }: { opened: Asked }): Promise<Answer> => ({
    row,
    results: isRetraction(row.op) ? [] : await opened.resultsOf(row),
  });
  const answers = keyedBy(rows, key, context).add<Answer>(mapAsyncStep({ ...hooks, onRecord }, options));
  return withRememberedAnswers(answers, rows.fields, key, context);
}
