// Reading JSON text. A path is strict unless it starts with `lax`: what is missing is then empty, and not an error.

import type { Call, Expression } from '../../../plan/expression.ts';
import { SqlError } from '../../../sql-error.ts';
import { canCast } from '../../../types/coercion.ts';
import {
  BOOLEAN,
  describeType,
  isKind,
  isNumeric,
  isText,
  type SqlType,
  STRING,
  withNullable,
} from '../../../types/sql-type.ts';
import { converter } from '../../../values/convert.ts';
import type { Value } from '../../../values/value.ts';
import type { ScalarFunction } from '../../contract.ts';
import { as, literalOf, notNull, plain, type Scalars, symbol, takes, text } from '../../overloads.ts';
import { cached, checking } from '../cached.ts';
import { isScalar, type Json, JsonNumber, parseJson, writeJson } from './document.ts';
import { pathOf } from './path.ts';

/** What a function makes of the value at its path, and what it gives otherwise. */
interface Reading {
  /** Undefined if the value is not of the kind that it wants. */
  readonly convert: (value: Json) => Value | undefined;
  readonly onEmpty: (rest: Value[]) => Value | undefined;
  readonly onError: (rest: Value[]) => Value | undefined;
}

function query(usage: string, resolve: ScalarFunction['resolve'], readingOf: (call: Call) => Reading): ScalarFunction {
  return {
    usage,
    resolve,
    takesNulls: true,
    implement(call) {
      const [{ convert, onEmpty, onError }, compile] = [readingOf(call), cached(pathOf)];
      return (json: string | null, written: string | null, ...rest: Value[]) => {
        if (json === null || written === null) return null;
        const [path, document] = [compile(written), parseJson(json)];
        const found = document === undefined || document === null ? undefined : path.find(document);
        let result = found === undefined || found === null ? undefined : convert(found);
        if (result === undefined) result = path.isLax && document !== null ? onEmpty(rest) : onError(rest);
        if (result !== undefined) return result;
        const fault =
          document === undefined ? 'was given text that is not JSON' : `found nothing that fits at ${written}`;
        throw new RangeError(`${call.name} ${fault}`);
      };
    },
  };
}

function symbolsOf({ args }: Call): string[] {
  return args.filter((arg) => arg.type.kind === 'SYMBOL').map((arg) => literalOf<string>(arg)!);
}

function existence(call: Call): Reading {
  const answer = new Map([
    ['TRUE', true],
    ['FALSE', false],
    ['UNKNOWN', null],
  ]).get(symbolsOf(call)[0]);
  return { convert: () => true, onEmpty: () => false, onError: () => answer };
}

function scalarReading({ type }: Call): Reading {
  const fromText = converter(STRING, type, 'UTC');
  const fits = (value: Json): boolean =>
    isText(type) ? isScalar(value) : type.kind === 'BOOLEAN' ? typeof value === 'boolean' : value instanceof JsonNumber;
  const fallBack = (position: number) => (rest: Value[]) =>
    rest[position] === 'ERROR' ? undefined : rest[position + 1];
  return {
    convert: (value) =>
      !fits(value) ? undefined : fromText ? fromText(scalarText(value) as never) : scalarText(value),
    onEmpty: fallBack(0),
    onError: fallBack(2),
  };
}

function scalarText(value: Json): string {
  return typeof value === 'string' ? value : writeJson(value);
}

function compositeReading(call: Call): Reading {
  const [wrapper, onEmpty, onError] = symbolsOf(call);
  const isArray = call.type.kind === 'ARRAY';
  const answers = new Map<string, Value>([
    ['NULL', null],
    ['EMPTY ARRAY', isArray ? [] : '[]'],
  ]);
  if (!isArray) answers.set('EMPTY OBJECT', '{}');
  function convert(found: Json): Value | undefined {
    const value = wrapper === 'UNCONDITIONAL' || (wrapper === 'CONDITIONAL' && !Array.isArray(found)) ? [found] : found;
    if (!isArray) return isScalar(value) ? undefined : writeJson(value);
    return Array.isArray(value) ? value.map((element) => (element === null ? null : scalarText(element))) : undefined;
  }
  return { convert, onEmpty: () => answers.get(onEmpty), onError: () => answers.get(onError) };
}

function returned(type: SqlType, fits: boolean, choices: string): SqlType {
  if (fits) return withNullable(type, true);
  throw new SqlError(`It can be RETURNING ${choices}, but not ${describeType(type, false)}`);
}

function isJson(json: string | null, kind: string): boolean {
  const value = json === null ? undefined : parseJson(json);
  if (value === undefined) return false;
  return kind === 'VALUE' || kind === (isScalar(value) ? 'SCALAR' : Array.isArray(value) ? 'ARRAY' : 'OBJECT');
}

export const JSON_QUERIES: Scalars = {
  'IS JSON': {
    ...plain('text IS [NOT] JSON [VALUE | OBJECT | ARRAY | SCALAR]', [text, symbol], notNull(BOOLEAN), isJson),
    takesNulls: true,
  },
  JSON_EXISTS: query(
    'JSON_EXISTS(json, path[ TRUE | FALSE | UNKNOWN | ERROR ON ERROR])',
    checking(takes([text, text, symbol], BOOLEAN), 1, pathOf),
    existence,
  ),
  JSON_VALUE: query(
    'JSON_VALUE(json, path[ RETURNING type][ NULL | ERROR | DEFAULT value ON EMPTY | ERROR])',
    (args: readonly Expression[], { returning = STRING }) => {
      const fits = isText(returning) || isNumeric(returning) || isKind(returning, 'BOOLEAN');
      const type = returned(returning, fits, 'text, a number or BOOLEAN');
      const fallback = as(type, (given) => canCast(given, type, 'explicit'));
      return checking(takes([text, text, symbol, fallback, symbol, fallback], type), 1, pathOf)(args);
    },
    scalarReading,
  ),
  JSON_QUERY: query(
    'JSON_QUERY(json, path[ RETURNING type][ WITH [UN]CONDITIONAL WRAPPER][ … ON EMPTY | ERROR])',
    (args, { returning = STRING }) => {
      const fits = isText(returning.kind === 'ARRAY' ? returning.element : returning);
      const type = returned(returning, fits, 'STRING or ARRAY<STRING>');
      return checking(takes([text, text, symbol, symbol, symbol], type), 1, pathOf)(args);
    },
    compositeReading,
  ),
};
