// The functions that mean nothing without OVER. They go by a row's place, so generate/over computes them.

import { BIGINT, DOUBLE, INT, isInteger, type SqlType, withNullable } from '../types/sql-type.ts';
import { SqlError } from '../sql-error.ts';
import type { AggregateFunction } from './contract.ts';

function ofPlace(name: string, type: SqlType): AggregateFunction {
  return {
    usage: `${name}() OVER (…)`,
    needsWindow: true,
    resolve: (args) => (args.length === 0 ? { parameters: [], result: withNullable(type, false) } : undefined),
  };
}

function ofNeighbour(name: string): AggregateFunction {
  return {
    usage: `${name}(value[, offset[, default]]) OVER (…)`,
    needsWindow: true,
    resolve(args) {
      if (args.length < 1 || args.length > 3 || (args.length > 1 && !isInteger(args[1].type))) return undefined;
      const result = withNullable(args[0].type, true);
      return { parameters: [result, INT, result].slice(0, args.length), result };
    },
  };
}

const NTILE: AggregateFunction = {
  usage: 'NTILE(buckets) OVER (…)',
  needsWindow: true,
  resolve([buckets, ...others]) {
    if (!buckets || others.length > 0 || !isInteger(buckets.type)) return undefined;
    if (buckets.kind !== 'literal' || Number(buckets.value) < 1)
      throw new SqlError('NTILE takes a constant number of buckets, 1 or more.');
    return { parameters: [buckets.type], result: withNullable(BIGINT, false) };
  },
};

export const WINDOW_FUNCTIONS: Readonly<Record<string, AggregateFunction>> = {
  ROW_NUMBER: ofPlace('ROW_NUMBER', BIGINT),
  RANK: ofPlace('RANK', BIGINT),
  DENSE_RANK: ofPlace('DENSE_RANK', BIGINT),
  PERCENT_RANK: ofPlace('PERCENT_RANK', DOUBLE),
  CUME_DIST: ofPlace('CUME_DIST', DOUBLE),
  NTILE,
  LAG: ofNeighbour('LAG'),
  LEAD: ofNeighbour('LEAD'),
};
