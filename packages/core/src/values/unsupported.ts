import { UsageError } from '../errors.ts';
import { kindOf, MAX_DEPTH } from './kinds.ts';

/** Thrown from deep inside a value, where tracking the path would cost every record. `explain` finds it afterwards. */
export class UnsupportedValue extends Error {}

/** Turns an `UnsupportedValue` met inside `root` into an error that names the field. Other errors pass through. */
export function explain(error: unknown, root: unknown, rootName = 'record'): unknown {
  if (!(error instanceof UnsupportedValue)) return error;
  return new UsageError(findFault(root, rootName, []) ?? `${rootName} changed while it was being read`);
}

function findFault(value: unknown, path: string, parents: readonly object[]): string | undefined {
  const cannot = 'which cannot be sent on or kept in state';
  if (typeof value === 'function' || typeof value === 'symbol') return `${path} is a ${typeof value}, ${cannot}`;
  if (typeof value !== 'object' || value === null) return undefined;
  if (value instanceof Promise) {
    value.catch(() => {});
    return `${path} is a promise, ${cannot}. The function must return its result, and cannot be async`;
  }
  if (parents.includes(value)) return `${path} refers back to an object that contains it, ${cannot}`;
  if (parents.length >= MAX_DEPTH) return `${path.slice(0, 80)}… is nested more than ${MAX_DEPTH} deep, ${cannot}`;

  const kind = kindOf(value);
  if (kind === 'unsupported') {
    const name = (value as { constructor?: { name: string } }).constructor?.name || 'an unnamed class';
    return `${path} is an instance of ${name}, ${cannot}. Use plain data or, for a class of your own, registerClass(${name})`;
  }
  if (kind === 'bytes') return undefined;
  const isList = kind === 'array' || kind === 'map' || kind === 'set';
  const children = isList ? [...(value as Iterable<unknown>)].entries() : Object.entries(value);
  for (const [name, child] of children) {
    const fault = findFault(child, isList ? `${path}[${name}]` : `${path}.${name}`, [...parents, value]);
    if (fault) return fault;
  }
  return undefined;
}
