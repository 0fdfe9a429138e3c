// Java's `Formatter`. A format that does not suit its arguments gives NULL.

import { Decimal } from '@millrace/core';
import { digitsOf, isExact } from '../../../types/coercion.ts';
import { isInteger, isNumeric, type SqlType, STRING } from '../../../types/sql-type.ts';
import { BITS } from '../../../values/convert.ts';
import { absolute, rescale } from '../../../values/exact.ts';
import { decimalText, padded, textOf } from '../../../values/text.ts';
import { type Exact, toExact, type Value } from '../../../values/value.ts';
import { anything, either, repeated, type Scalars, takes, text } from '../../overloads.ts';
import { checking, patternError } from '../cached.ts';

const SPECIFIER = /%(?:(\d+)\$)?([-#+ 0,(<]*)(\d*)(?:\.(\d{1,3}))?([^]?)/g;

interface Specifier {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly conversion: string;
}

function requireSupported(format: string): void {
  const refused = [...format.matchAll(SPECIFIER)].find((specifier) => /[aghtAGHT]/.test(specifier[5]));
  if (refused) throw patternError('format', format, `has ${refused[0]}, which is not supported`);
}

function printf(format: string, values: readonly Value[], types: readonly SqlType[], timeZone: string): string | null {
  requireSupported(format);
  let [next, last, hasFailed] = [0, -1, false];
  const result = format.replace(SPECIFIER, (_, ...[index, flags, width, digits, conversion]: string[]) => {
    if (conversion === '%' || conversion === 'n') return conversion === '%' ? '%' : '\n';
    last = index ? Number(index) - 1 : flags.includes('<') ? last : next++;
    const precision = digits ? Number(digits) : undefined;
    const specifier = { flags, width: Number(width), precision, conversion: conversion.toLowerCase() };
    const written = last in values ? write(values[last], types[last], specifier, timeZone) : undefined;
    hasFailed ||= written === undefined || /[DFO]/.test(conversion) || (!width && /[-0]/.test(flags));
    const cased = conversion === specifier.conversion ? (written ?? '') : (written ?? '').toUpperCase();
    return flags.includes('-') ? cased.padEnd(specifier.width) : cased.padStart(specifier.width);
  });
  return hasFailed ? null : result;
}

function write(value: Value, type: SqlType, specifier: Specifier, timeZone: string): string | undefined {
  const { conversion, precision, flags } = specifier;
  if (!/[sbcdxofe]/.test(conversion)) return undefined;
  if (conversion === 'b') return String(value !== null && value !== false).slice(0, precision);
  if (value === null || (conversion === 's' && typeof value === 'boolean')) return String(value).slice(0, precision);
  if (conversion === 's') return /[^-<]/.test(flags) ? undefined : textOf(type, timeZone)(value).slice(0, precision);
  if (!isNumeric(type) || isInteger(type) === 'fe'.includes(conversion)) return undefined;
  const number = value as Exact;
  if (!isInteger(type)) return fractional(number, type, specifier);
  if (precision !== undefined) return undefined;
  if (conversion === 'c') return number >= 0 && number <= 0x10ffff ? String.fromCodePoint(Number(number)) : undefined;
  if (conversion === 'd') return signed(String(absolute(number)), number < 0, specifier);
  const digits = BigInt.asUintN(BITS[type.kind], BigInt(number)).toString(conversion === 'x' ? 16 : 8);
  const prefix = !flags.includes('#') ? '' : conversion === 'x' ? '0x' : '0';
  return prefix + digits.padStart(flags.includes('0') ? specifier.width - prefix.length : 0, '0');
}

function fractional(value: Exact, type: SqlType, specifier: Specifier): string {
  if (typeof value === 'number' && !Number.isFinite(value)) return String(value);
  const size = absolute(value);
  const { unscaled, scale } = isExact(type) ? new Decimal(BigInt(size), digitsOf(type).scale) : Decimal.from(size);
  const { precision = 6, conversion } = specifier;
  const digitsAt = (exponent: number): string =>
    decimalText(rescale(toExact(unscaled), scale + exponent, precision), precision);
  const isNegative = value < 0 || Object.is(value, -0);
  if (conversion === 'f') return signed(digitsAt(0), isNegative, specifier);
  let exponent = unscaled === 0n ? 0 : String(unscaled).length - 1 - scale;
  if (digitsAt(exponent).startsWith('10')) exponent++;
  return signed(
    `${digitsAt(exponent)}e${exponent < 0 ? '-' : '+'}${padded(Math.abs(exponent), 2)}`,
    isNegative,
    specifier,
  );
}

function signed(digits: string, isNegative: boolean, { flags, width }: Specifier): string {
  const grouped = flags.includes(',')
    ? digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(?:\d{3})+$)/g, ','))
    : digits;
  const [before, after = ''] = isNegative ? (flags.includes('(') ? '()' : '-') : [/[+ ]/.exec(flags)?.[0] ?? ''];
  return before + grouped.padStart(flags.includes('0') ? width - before.length - after.length : 0, '0') + after;
}

export const PRINTF: Scalars = {
  PRINTF: {
    usage: 'PRINTF(format, value, …)',
    takesNulls: true,
    resolve: checking(either(takes([text], STRING), takes([text, repeated(anything)], STRING)), 0, requireSupported),
    implement({ args }, { settings }) {
      const types = args.slice(1).map((arg) => arg.type);
      return (format: string | null, ...values: Value[]) =>
        format === null ? null : printf(format, values, types, settings.timeZone);
    },
  },
};
