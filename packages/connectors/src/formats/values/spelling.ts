import { inspect } from 'node:util';
import { requireOneOf, UsageError } from '@millrace/core';
import { zoneOf } from './time-zone.ts';

export type DecimalMark = '.' | ',';
export type DateOrder = 'day-first' | 'month-first';

export const SPELLING_OPTIONS = ['decimalMark', 'dateOrder', 'timeZone', 'epoch'];

export interface SpellingOptions {
  /** How to read 1.234 and 1,234. */
  readonly decimalMark?: DecimalMark;
  /** How to read 01/02/2024. */
  readonly dateOrder?: DateOrder;
  /** That of timestamps which state none, such as `'Europe/Berlin'`. By default UTC. */
  readonly timeZone?: string;
  /** What a timestamp that is a number counts from 1970. */
  readonly epoch?: 'seconds' | 'milliseconds';
}

/** How an input spells its numbers and times, as far as that is known. */
export interface Spelling extends Omit<SpellingOptions, 'timeZone'> {
  /** Without a known mark, whether 1.234 may be 1234. */
  readonly isPointUnsure?: boolean;
  /** The instant at which the local clock shows this time. */
  readonly fromLocal?: (clock: number) => number;
}

/** Why a value cannot be read. It goes on from the value and a comma, as in "which is not a number". */
export class ValueFault {
  readonly reason: string;

  constructor(reason: string) {
    this.reason = reason;
  }

  /** `place` is as in `the column "price"`. */
  toError(shown: string, place: string): UsageError {
    return new UsageError(`has ${shown} in ${place}, ${this.reason}`);
  }
}

export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

export function toSpelling({ decimalMark, dateOrder, timeZone, epoch }: SpellingOptions, format: string): Spelling {
  if (decimalMark !== undefined) requireOneOf(decimalMark, ['.', ','], `The decimalMark of ${format}`);
  if (dateOrder !== undefined) requireOneOf(dateOrder, ['day-first', 'month-first'], `The dateOrder of ${format}`);
  if (epoch !== undefined) requireOneOf(epoch, ['seconds', 'milliseconds'], `The epoch of ${format}`);
  try {
    return {
      decimalMark,
      dateOrder,
      epoch,
      fromLocal: timeZone === undefined ? undefined : zoneOf(timeZone).toInstant,
    };
  } catch {
    throw new UsageError(`The timeZone of ${format} must be one such as 'Europe/Berlin', not ${inspect(timeZone)}`);
  }
}
