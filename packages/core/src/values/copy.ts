import { byteTypeOf, type Fields, fromBytes, kindOf, MAX_DEPTH, setField, viewBytes } from './kinds.ts';
import { UnsupportedValue } from './unsupported.ts';

/** A deep copy, equal to what the codec would give back. Throws `UnsupportedValue`. */
export function copyValue<T>(value: T): T {
  return copy(value, 0) as T;
}

function copy(value: unknown, depth: number): unknown {
  if (typeof value === 'object') return value === null ? null : copyObject(value, depth + 1);
  if (typeof value === 'function' || typeof value === 'symbol') throw new UnsupportedValue();
  return value;
}

function copyObject(value: object, depth: number): unknown {
  if (depth > MAX_DEPTH) throw new UnsupportedValue();
  switch (kindOf(value)) {
    case 'plain':
      return copyPlain(value as Fields, depth);
    case 'bare':
    case 'instance':
      return copyFields(value as Fields, Object.create(Object.getPrototypeOf(value) as object) as Fields, false, depth);
    case 'array': {
      const items = [...(value as unknown[])];
      for (let i = 0; i < items.length; i++) if (needsCopy(items[i])) items[i] = copy(items[i], depth);
      return items;
    }
    case 'match':
      return copyFields(value as Fields, [] as unknown as Fields, true, depth);
    case 'date':
      return new Date((value as Date).getTime());
    case 'decimal':
      return value;
    case 'map':
      return new Map(Array.from(value as Map<unknown, unknown>, ([k, v]) => [copy(k, depth), copy(v, depth)]));
    case 'set':
      return new Set(Array.from(value as Set<unknown>, (member) => copy(member, depth)));
    case 'bytes':
      return fromBytes(byteTypeOf(value), viewBytes(value));
    case 'unsupported':
      throw new UnsupportedValue();
  }
}

function needsCopy(value: unknown): boolean {
  return typeof value !== 'number' && typeof value !== 'string';
}

/** Spreading clones the object's layout in one step, several times faster than adding its fields one by one. */
function copyPlain(from: Fields, depth: number): Fields {
  const to = { ...from };
  for (const name in to) {
    const field = to[name];
    if (needsCopy(field) && Object.hasOwn(to, name)) to[name] = copy(field, depth);
  }
  return to;
}

function copyFields(from: Fields, to: Fields, isPlain: boolean, depth: number): Fields {
  for (const name of Object.keys(from)) setField(to, name, copy(from[name], depth), isPlain);
  return to;
}

/** For a value that stays within its chain, where it need not be one that can be copied. */
export function copyIfPossible<T>(value: T): T {
  try {
    return copyValue(value);
  } catch {
    return value;
  }
}
