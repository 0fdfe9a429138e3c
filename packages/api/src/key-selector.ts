import { inspect } from 'node:util';
import { Generator, type KeySelector, UsageError } from '@millrace/core';

export function keySelector(fnOrField: unknown): KeySelector {
  if (typeof fnOrField === 'function') return fnOrField as KeySelector;
  if (typeof fnOrField !== 'string' && typeof fnOrField !== 'number') {
    throw new UsageError(`keyBy takes a function or the name of a field, not ${inspect(fnOrField)}`);
  }
  // A misspelt field would otherwise put every record under the one key `undefined`.
  const missing = (): TypeError => new TypeError(`keyBy needs the field ${inspect(fnOrField)}, which the record lacks`);
  const generator = new Generator();
  const field = generator.bind(fnOrField);
  return generator.compile(`return function keyOf(record) {
    const key = record?.[${field}];
    if (key === undefined && !(${field} in Object(record))) throw ${generator.bind(missing)}();
    return key;
  }`);
}
