import { UsageError } from '../errors.ts';

type Class = abstract new (...args: never[]) => object;

const namesByPrototype = new Map<unknown, string>();
const prototypesByName = new Map<string, object>();

/** These hold their content outside their fields, so a copy of the fields would be an empty shell. */
const OPAQUE_BASES = [Array, Date, Map, Set, RegExp, Error, Promise, ArrayBuffer, Object.getPrototypeOf(Uint8Array)];

/**
 * Lets instances of a class cross between subtasks and live in state. An instance is rebuilt from its own enumerable
 * fields, without calling its constructor, so `#private` fields are not carried.
 */
export function registerClass(type: Class, name: string = type.name): void {
  const prototype = type.prototype as object;
  const base = (OPAQUE_BASES as Class[]).find((base) => type === base || prototype instanceof base);
  if (base) throw new UsageError(`Class ${name} cannot be registered: as a ${base.name}, it is more than its fields`);
  if ((prototypesByName.get(name) ?? prototype) !== prototype) {
    throw new UsageError(`Two classes are registered as "${name}". Name one yourself: registerClass(${name}, 'other')`);
  }
  namesByPrototype.set(prototype, name);
  prototypesByName.set(name, prototype);
}

export function registeredNameOf(value: object): string | undefined {
  return namesByPrototype.get(Object.getPrototypeOf(value));
}

export function registeredPrototype(name: string): object {
  const prototype = prototypesByName.get(name);
  if (prototype) return prototype;
  throw new UsageError(`A value is an instance of "${name}", which is not registered. Call registerClass(${name})`);
}
