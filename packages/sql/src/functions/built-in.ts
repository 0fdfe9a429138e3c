import { AGGREGATE_FUNCTIONS } from './aggregates/index.ts';
import type { AggregateFunction, ScalarFunction, TableFunction } from './contract.ts';
import { REPEAT_ROWS } from './repeat.ts';
import { SCALAR_FAMILIES } from './scalar/index.ts';
import { UNNEST } from './unnest.ts';
import { WINDOW_FUNCTIONS } from './window-functions.ts';

function byName<Fn>(...families: Readonly<Record<string, Fn>>[]): ReadonlyMap<string, Fn> {
  return new Map(families.flatMap((family) => Object.entries(family)));
}

export const SCALARS = byName<ScalarFunction>(...SCALAR_FAMILIES);

// Those of OVER alone are among them.
export const AGGREGATES = byName<AggregateFunction>(AGGREGATE_FUNCTIONS, WINDOW_FUNCTIONS);

// UNNEST is one of them.
export const TABLE_FUNCTIONS = byName<TableFunction>({ UNNEST, $REPEAT: REPEAT_ROWS });
