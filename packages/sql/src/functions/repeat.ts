import { BIGINT } from '../types/sql-type.ts';
import type { TableFunction } from './contract.ts';

/** So many rows with no columns, for INTERSECT ALL and EXCEPT ALL. */
export const REPEAT_ROWS: TableFunction = {
  usage: '$REPEAT(count)',
  resolve: () => ({ parameters: [BIGINT], columns: [] }),
  implement: () =>
    function* (count: number) {
      for (let i = 0; i < count; i++) yield [];
    },
};
