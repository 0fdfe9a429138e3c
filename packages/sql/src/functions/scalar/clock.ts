// What is known only when a row is processed.

import { callOf } from '../../plan/expression.ts';
import { SqlError } from '../../sql-error.ts';
import { DATE, isTimestamp, type SqlType, TIMESTAMP_3, TIMESTAMP_LTZ_3 } from '../../types/sql-type.ts';
import { converter } from '../../values/convert.ts';
import type { ScalarFunction } from '../contract.ts';
import { notNull, type Scalars, takes } from '../overloads.ts';

const TIME: SqlType = { kind: 'TIME', precision: 0, nullable: false };

function now(usage: string, type: SqlType): ScalarFunction {
  return {
    usage,
    isVolatile: true,
    resolve: takes([], notNull(type)),
    code(_, __, code) {
      const convert = converter(TIMESTAMP_LTZ_3, type, code.context.settings.timeZone);
      return convert ? `${code.bind(convert)}(Date.now())` : 'Date.now()';
    },
  };
}

export const CLOCK: Scalars = {
  PROCTIME: now('PROCTIME()', TIMESTAMP_LTZ_3),
  NOW: now('NOW()', TIMESTAMP_LTZ_3),
  CURRENT_TIMESTAMP: now('CURRENT_TIMESTAMP', TIMESTAMP_LTZ_3),
  CURRENT_ROW_TIMESTAMP: now('CURRENT_ROW_TIMESTAMP()', TIMESTAMP_LTZ_3),
  LOCALTIMESTAMP: now('LOCALTIMESTAMP', TIMESTAMP_3),
  CURRENT_DATE: now('CURRENT_DATE', DATE),
  CURRENT_TIME: now('CURRENT_TIME', TIME),
  LOCALTIME: now('LOCALTIME', TIME),
  CURRENT_WATERMARK: {
    usage: 'CURRENT_WATERMARK(rowtime)',
    isVolatile: true,
    takesNulls: true,
    resolve(args) {
      if (args.length !== 1 || args[0].kind !== 'column' || !isTimestamp(args[0].type)) return undefined;
      const type = args[0].type.kind === 'TIMESTAMP' ? TIMESTAMP_3 : TIMESTAMP_LTZ_3;
      return { ...callOf('CURRENT_WATERMARK', args, type), isVolatile: true };
    },
    code(_, __, { watermark }) {
      if (watermark === undefined) throw new SqlError('CURRENT_WATERMARK works only in a select list or in WHERE');
      return `Number.isSafeInteger(${watermark}) ? ${watermark} : null`;
    },
  },
};
