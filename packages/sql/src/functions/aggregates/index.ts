import type { AggregateFunction } from '../contract.ts';
import { APPROX_COUNT_DISTINCT, COLLECT, PERCENTILE, SINGLE_VALUE } from './collections.ts';
import { MAX, MIN } from './extremes.ts';
import { JSON_ARRAYAGG, JSON_OBJECTAGG } from './json.ts';
import { ARRAY_AGG, FIRST_VALUE, LAST_VALUE, LISTAGG } from './ordered.ts';
import { AVG, COUNT, SUM, SUM0 } from './sums.ts';
import { spread } from './variance.ts';

export const AGGREGATE_FUNCTIONS: Readonly<Record<string, AggregateFunction>> = {
  ...{ COUNT, SUM, SUM0, $SUM0: SUM0, AVG, MIN, MAX },
  STDDEV: spread('STDDEV', 'sample'),
  STDDEV_SAMP: spread('STDDEV_SAMP', 'sample'),
  STDDEV_POP: spread('STDDEV_POP', 'population'),
  VARIANCE: spread('VARIANCE', 'sample'),
  VAR_SAMP: spread('VAR_SAMP', 'sample'),
  VAR_POP: spread('VAR_POP', 'population'),
  ...{ FIRST_VALUE, LAST_VALUE, LISTAGG, ARRAY_AGG },
  ...{ COLLECT, PERCENTILE, APPROX_COUNT_DISTINCT, SINGLE_VALUE, JSON_ARRAYAGG, JSON_OBJECTAGG },
};
