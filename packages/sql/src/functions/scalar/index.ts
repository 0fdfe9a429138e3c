import type { Scalars } from '../overloads.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { ARRAYS } from './arrays.ts';
import { CASTS } from './casts.ts';
import { CLOCK } from './clock.ts';
import { COMPARISONS } from './comparisons.ts';
import { CONSTRUCTORS } from './constructors.ts';
import { JSON_CONSTRUCTORS } from './json/constructors.ts';
import { JSON_QUERIES } from './json/queries.ts';
import { LOGIC } from './logic.ts';
import { MAPS } from './maps.ts';
import { MATH } from './math.ts';
import { ROUNDING } from './rounding.ts';
import { CHARSET_FUNCTIONS } from './text/charsets.ts';
import { EDITS } from './text/edits.ts';
import { ENCODINGS } from './text/encodings.ts';
import { LIKES } from './text/like.ts';
import { PRINTF } from './text/printf.ts';
import { REGEXPS } from './text/regexps.ts';
import { SLICES } from './text/slices.ts';
import { URLS } from './text/urls.ts';
import { TIME_CONVERSIONS } from './time/conversions.ts';
import { DISTANCES } from './time/distances.ts';
import { EXTRACTS } from './time/extract.ts';

/** Flink has these, and types for them that we lack. */
export const LEFT_OUT = /^(?:(?:TRY_)?PARSE_JSON|OBJECT_OF|OBJECT_UPDATE|BITMAP_\w+)$/;

export const SCALAR_FAMILIES: readonly Scalars[] = [
  ...[CASTS, COMPARISONS, LOGIC],
  ...[ARITHMETIC, MATH, ROUNDING],
  ...[EDITS, SLICES, LIKES, REGEXPS, PRINTF, ENCODINGS, CHARSET_FUNCTIONS, URLS],
  ...[CLOCK, EXTRACTS, DISTANCES, TIME_CONVERSIONS],
  ...[CONSTRUCTORS, ARRAYS, MAPS],
  ...[JSON_QUERIES, JSON_CONSTRUCTORS],
];
