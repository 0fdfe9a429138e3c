// Which types meet, and which turn into which.

import {
  decimalType,
  DOUBLE,
  type IntegerKind,
  isInteger,
  isKind,
  isNumeric,
  isText,
  isTimestamp,
  MAX_DECIMAL_PRECISION,
  NULL,
  type SqlType,
  type TypeOf,
  withNullable,
} from './sql-type.ts';

const INTEGER_DIGITS: Readonly<Record<IntegerKind, number>> = { TINYINT: 3, SMALLINT: 5, INT: 10, BIGINT: 19 };

export interface Digits {
  readonly precision: number;
  readonly scale: number;
}

export function isExact(type: SqlType): boolean {
  return isInteger(type) || type.kind === 'DECIMAL';
}

export function isBinary(type: SqlType): type is TypeOf<'BINARY' | 'VARBINARY'> {
  return isKind(type, 'BINARY', 'VARBINARY');
}

export function isInterval(type: SqlType): boolean {
  return isKind(type, 'INTERVAL_MONTHS', 'INTERVAL_MILLIS');
}

/** Whether its values are arrays, which `===` does not compare. */
export function isComposite(type: SqlType): boolean {
  return isKind(type, 'ARRAY', 'MULTISET', 'MAP', 'ROW');
}

/** Those of a DECIMAL, or of the least one that holds an integer type. */
export function digitsOf(type: SqlType): Digits {
  return type.kind === 'DECIMAL' ? type : { precision: INTEGER_DIGITS[type.kind as IntegerKind], scale: 0 };
}

/** The result of arithmetic. Where it is too long, the fraction gives way first, but keeps six digits. */
export function fittedDecimalType(precision: number, scale: number): SqlType {
  if (precision <= MAX_DECIMAL_PRECISION) return decimalType(precision, scale);
  return decimalType(MAX_DECIMAL_PRECISION, Math.max(MAX_DECIMAL_PRECISION - (precision - scale), Math.min(scale, 6)));
}

/** Whether a cast may give NULL for a number that has too many digits. */
export function mayOverflow(from: SqlType, to: SqlType): boolean {
  if (to.kind !== 'DECIMAL' || !isExact(from)) return to.kind === 'DECIMAL';
  const { precision, scale } = digitsOf(from);
  // Rounding up may add a digit.
  return precision - scale + (scale > to.scale ? 1 : 0) > to.precision - to.scale;
}

/** The least restrictive of the types, as for UNION and CASE. It is NULL if all are. */
export function commonType(types: readonly SqlType[]): SqlType | undefined {
  let common: SqlType | undefined = NULL;
  for (const type of types) {
    if (common && type.kind !== 'NULL') common = common.kind === 'NULL' ? type : commonOfTwo(common, type);
  }
  const isNullable = types.some((type) => type.nullable);
  return common && withNullable(common, isNullable);
}

function commonOfTwo(a: SqlType, b: SqlType): SqlType | undefined {
  if (isNumeric(a) && isNumeric(b)) return commonNumber(a, b);
  if ((isText(a) && isText(b)) || (isBinary(a) && isBinary(b))) {
    if (a.kind === b.kind && a.length === b.length) return a;
    return { kind: isText(a) ? 'VARCHAR' : 'VARBINARY', length: Math.max(a.length, b.length), nullable: true };
  }
  if (isTimestamp(a) && isTimestamp(b)) {
    const kind = a.kind === b.kind ? a.kind : 'TIMESTAMP_LTZ';
    return { kind, precision: Math.max(a.precision, b.precision), nullable: true };
  }
  if (a.kind !== b.kind) return undefined;
  if (a.kind === 'TIME' && b.kind === 'TIME') return a.precision < b.precision ? b : a;
  const [left, right] = [partTypesOf(a), partTypesOf(b)];
  const parts = left.length === right.length ? left.map((part, i) => commonType([part, right[i]])) : [undefined];
  return parts.every((part) => part !== undefined) ? withPartTypes(a, parts) : undefined;
}

function commonNumber(a: SqlType, b: SqlType): SqlType {
  if (!isExact(a) || !isExact(b)) {
    const needsDouble = [a, b].some((type) => isKind(type, 'DOUBLE', 'DECIMAL'));
    return needsDouble ? DOUBLE : isExact(a) ? b : a;
  }
  const [left, right] = [digitsOf(a), digitsOf(b)];
  if (isInteger(a) && isInteger(b)) return left.precision < right.precision ? b : a;
  const whole = Math.max(left.precision - left.scale, right.precision - right.scale);
  const scale = Math.min(Math.max(left.scale, right.scale), MAX_DECIMAL_PRECISION - whole);
  return decimalType(whole + scale, scale);
}

/** The element; the key and the value; or the fields. */
export function partTypesOf(type: SqlType): readonly SqlType[] {
  if (type.kind === 'ROW') return type.fields.map((field) => field.type);
  return type.kind === 'MAP' ? [type.key, type.value] : 'element' in type ? [type.element] : [];
}

function withPartTypes(type: SqlType, parts: readonly SqlType[]): SqlType {
  if (type.kind === 'ROW') return { ...type, fields: type.fields.map(({ name }, i) => ({ name, type: parts[i] })) };
  if (type.kind === 'MAP') return { ...type, key: parts[0], value: parts[1] };
  return 'element' in type ? { ...type, element: parts[0] } : type;
}

/** An argument is cast implicitly; what is inserted into a column, by assignment; and CAST is explicit. */
export function canCast(from: SqlType, to: SqlType, how: 'implicit' | 'assignment' | 'explicit'): boolean {
  if (from.kind === 'NULL') return true;
  if (from.kind === to.kind) {
    const [given, wanted] = [partTypesOf(from), partTypesOf(to)];
    return given.length === wanted.length && given.every((part, i) => canCast(part, wanted[i], how));
  }
  if (isImplicit(from, to)) return true;
  if (how === 'implicit') return false;
  return (from.kind === 'TIMESTAMP' && isKind(to, 'DATE', 'TIME')) || (how === 'explicit' && isExplicit(from, to));
}

function isImplicit(from: SqlType, to: SqlType): boolean {
  if (isInteger(to)) return isInteger(from) && digitsOf(from).precision <= digitsOf(to).precision;
  if (to.kind === 'FLOAT') return isExact(from);
  return [isNumeric, isText, isBinary, isTimestamp].some((isOfFamily) => isOfFamily(from) && isOfFamily(to));
}

function isExplicit(from: SqlType, to: SqlType): boolean {
  if (isText(to)) return from.kind !== 'SYMBOL';
  if (isText(from)) return !isComposite(to) && !isInterval(to) && !isKind(to, 'NULL', 'SYMBOL');
  if (isNumeric(to)) return isNumeric(from) || from.kind === 'BOOLEAN';
  if (to.kind === 'BOOLEAN') return isNumeric(from);
  return isTimestamp(to) ? isKind(from, 'DATE', 'TIME') : isTimestamp(from) && isKind(to, 'DATE', 'TIME');
}
