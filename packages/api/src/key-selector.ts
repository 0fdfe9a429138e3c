import { inspect } from 'node:util';
import { Generator, type KeySelector, UsageError } from '@millrace/core';

const fields = new WeakMap<KeySelector, string>();

/** Of a selector that was made from one. */
export function fieldOf(keyOf: KeySelector): string | undefined {
  return fields.get(keyOf);
}

export function keySelector(fnOrField: unknown, method = 'keyBy'): KeySelector {
  if (typeof fnOrField === 'function') return fnOrField as KeySelector;
  if (typeof fnOrField !== 'string' && typeof fnOrField !== 'number') {
    throw new UsageError(`${method} takes a function or the name of a field, not ${inspect(fnOrField)}`);
  }
  // A misspelt field would otherwise put every record under the one key `undefined`.
  const missing = (): TypeError =>
    new TypeError(`${method} needs the field ${inspect(fnOrField)}, which the record lacks`);
  const generator = new Generator();
  const field = generator.bind(fnOrField);
  const keyOf = generator.compile<KeySelector>(`return function keyOf(record) {
    const key = record?.[${field}];
    if (key === undefined && !(${field} in Object(record))) throw ${generator.bind(missing)}();
    return key;
  }`);
  fields.set(keyOf, String(fnOrField));
  return keyOf;
}
