// What is emitted for a partition's rows in order.

import type { OperatorContext } from '@millrace/core';
import type { SqlContext } from '../../library.ts';
import type { Field } from '../../plan/expression.ts';
import type { Over, Rank } from '../../plan/orders.ts';
import { rowToExternal } from '../../values/external.ts';
import type { Row } from '../../values/row.ts';
import { placeNumbers } from '../over/places.ts';
import { evaluator } from '../over/whole.ts';
import { projection, rowComparator } from './order.ts';

export interface Ordering extends Pick<Over, 'fields' | 'orderBy' | 'calls'>, Partial<Pick<Over, 'frame'>> {
  readonly inputFields: readonly Field[];
  readonly isInputUpdating: boolean;
  /** Absent if all rows count. */
  readonly top?: Pick<Rank, 'by' | 'first' | 'last' | 'prefersLater'>;
}

/** Rows in order, and for each the row that is emitted. */
export interface Results {
  readonly sources: readonly Row[];
  readonly rows: readonly Row[];
}

/** Fails the job with the step's name and the first of the rows. No one row could be left out in order to go on. */
export function failOn(
  rows: readonly Row[],
  error: unknown,
  fields: readonly Field[],
  { reject }: OperatorContext,
): never {
  reject(error, rows[0] && rowToExternal(fields)(rows[0]));
  throw error;
}

/** Its function takes the rows up to the last that counts. */
export function resultMaker(
  ordering: Ordering,
  context: OperatorContext,
  sql: SqlContext,
): (rows: readonly Row[]) => Results {
  const { fields, inputFields, orderBy, calls, top } = ordering;
  const compare = rowComparator(orderBy, inputFields, sql);
  const { results, moveTo } = evaluator(ordering, inputFields, compare, sql);
  const resultFields = calls.map(({ field }) => field);
  const project = projection(fields, inputFields, sql, resultFields);
  return (sources) => {
    const skipped =
      top && top.first > 1
        ? placeNumbers(top.by, sources, compare).findLastIndex((number) => number < top.first) + 1
        : 0;
    const rows: Row[] = [];
    try {
      for (let at = 0; at < sources.length; at++) {
        moveTo(sources, at);
        if (at >= skipped) rows.push(project(sources[at], results, 0));
      }
    } catch (error) {
      failOn(sources, error, inputFields, context);
    }
    return { sources: skipped === 0 ? sources : sources.slice(skipped), rows };
  };
}
