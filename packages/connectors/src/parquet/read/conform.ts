// Holds what was read to the declared types, so that a record is what TypeScript says it is.

import { bindName, Decimal, Generator, isMoment } from '@millrace/core';
import { toDecimal, toUnscaled } from '../../binary/decimals.ts';
import { misfit, within } from '../../binary/faults.ts';
import { toDays } from '../../binary/times.ts';
import { isRecord, toAnyString, toBoolean, toBytes, toDouble, toEntries, toList } from '../../binary/values.ts';
import type { Field, StructField } from '../columns.ts';

/** It may change the value that it is given, and throws a `Misfit`. */
type Conform = (value: unknown) => unknown;

function conformer(field: Field): Conform {
  const conform = presentConformer(field);
  return field.isOptional ? (value) => (value === null ? null : conform(value)) : conform;
}

function presentConformer(field: Field): Conform {
  switch (field.kind) {
    case 'string':
      return toAnyString;
    case 'boolean':
      return toBoolean;
    case 'bytes':
      return toBytes;
    case 'number':
    case 'float':
      return toDouble;
    case 'integer':
    case 'int32':
      return (value) => (Number.isSafeInteger(value) ? value : toSafeInteger(value));
    case 'bigint':
      return toBigInt;
    case 'date':
      return (value) => (toDays(value), value);
    case 'timestamp':
    case 'timestamp(9)':
      return (value) => (isMoment(value) ? value : misfit(value, 'a time'));
    case 'decimal': {
      const { digits } = field;
      if (!digits) return toDecimal;
      const unscale = toUnscaled(digits);
      return (value) => {
        const unscaled = unscale(value);
        return value instanceof Decimal && value.scale === digits.scale ? value : new Decimal(unscaled, digits.scale);
      };
    }
    case 'list': {
      const conform = conformer(field.item);
      return (list) => toList(list).map(conform);
    }
    case 'map': {
      const [key, item] = [conformer(field.key), conformer(field.item)];
      return (map) => new Map(toEntries(map).map((entry) => [key(entry[0]), item(entry[1])]));
    }
    case 'struct':
      return structConformer(field);
  }
}

function toBigInt(value: unknown): bigint {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return BigInt(value as number | bigint);
  return value instanceof Decimal && value.round(0).equals(value)
    ? value.round(0).unscaled
    : misfit(value, 'an integer');
}

function toSafeInteger(value: unknown): number {
  const number = Number(toBigInt(value));
  return Number.isSafeInteger(number) ? number : misfit(value, "an integer below 2^53, or of the type 'bigint'");
}

function structConformer(struct: StructField): Conform {
  const generator = new Generator();
  return generator.compile(`return function conformStruct(row) {
    if (!${generator.bind(isRecord)}(row)) ${generator.bind(misfit)}(row, 'a struct');
    ${conformCode(generator, struct)}
    return row;
  }`);
}

/** Statements that conform the fields of `row`. Those that are `sure` have their type already, unless they are null. */
export function conformCode(generator: Generator, { fields }: StructField, sure?: ReadonlySet<string>): string {
  const steps = [...fields].map(([name, field]) => {
    const key = bindName(generator, name);
    const step = `name = ${key}; row[${key}] = ${generator.bind(conformer(field))}(row[${key}]);`;
    return sure?.has(name) ? `if (row[${key}] === null) { ${step} }` : step;
  });
  return `let name; try { ${steps.join('\n')} } catch (error) { throw ${generator.bind(within)}(name, error); }`;
}
