// The usual spellings of scalars, as code that makes a value straight from bytes.

import type { Generator } from '@millrace/core';
import type { SqlType } from '../../types/sql-type.ts';
import { BITS } from '../../values/convert.ts';
import { DAY_MS, timestampOf } from '../../values/time.ts';

/** Below it, scaling a double of up to 15 digits and rounding gives the exact whole number. */
const SURE_UNSCALED = 1e15;

/** A condition, and the value if it holds. */
type Quick = readonly [test: string, value: string];

/** How a format finds a value. Each is a condition that leaves it in `held`. */
export interface QuickTokens {
  /** A number of up to 15 digits. */
  readonly number: string;
  /** How many of them follow its point. */
  readonly scale: string;
  /** An ISO date or timestamp, in milliseconds. */
  time(needsZone: boolean): string;
}

export function quickValue(type: SqlType, tokens: QuickTokens, code: Generator): Quick | undefined {
  const { number, scale } = tokens;
  switch (type.kind) {
    case 'TINYINT':
    case 'SMALLINT':
    case 'INT': {
      const shift = 32 - BITS[type.kind];
      return [`${number} && ${scale} === 0 && (held << ${shift}) >> ${shift} === held`, 'held | 0'];
    }
    case 'BIGINT':
      return [`${number} && ${scale} === 0`, 'held + 0'];
    case 'DOUBLE':
      return [number, 'held'];
    case 'FLOAT':
      return [number, 'Math.fround(held)'];
    case 'DECIMAL': {
      const limit = Math.min(10 ** type.precision, SURE_UNSCALED);
      const fits = `Math.abs(held = Math.round(held * 1e${type.scale})) < ${limit}`;
      return [`${number} && ${scale} <= ${type.scale} && ${fits}`, 'held + 0'];
    }
    case 'DATE':
      return [`${tokens.time(false)} && Number.isInteger(held /= ${DAY_MS})`, 'held | 0'];
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ': {
      const isTime = tokens.time(type.kind === 'TIMESTAMP_LTZ');
      if (type.precision === 3) return [isTime, 'held'];
      if (type.precision === 6) return [`${isTime} && Math.abs(held) < 9e12`, 'held * 1000'];
      return [isTime, `${code.bind(timestampOf)}(held, 0, ${type.precision})`];
    }
    default:
      return undefined;
  }
}
