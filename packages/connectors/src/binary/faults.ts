import { inspect } from 'node:util';

/** Bytes that are not what their format says. Whoever catches it adds the format and the place. */
export class Malformed extends Error {}

/** The bytes end within a value. */
export class Shortfall extends Malformed {
  readonly needed: number;

  constructor(needed: number, left: number) {
    super(`it ends too soon: a value needs ${needed} bytes, and ${left} are left`);
    this.needed = needed;
  }
}

/** A value that its type cannot hold. It gathers its path on the way out. */
export class Misfit extends Error {
  private readonly fault: string;
  private path = '';

  /** `fault` goes on from the field's name, as in "is missing". */
  constructor(fault: string) {
    super(`it ${fault}`);
    this.fault = fault;
  }

  prepend(step: string | number): void {
    this.path = (typeof step === 'number' ? `[${step}]` : `.${step}`) + this.path;
    this.message = `the field "${this.path.replace(/^\./, '')}" ${this.fault}`;
  }
}

/** `wanted` goes on from "must be", as in "a string". */
export function misfit(value: unknown, wanted: string): never {
  if (value === undefined) throw new Misfit(`is missing, and must be ${wanted}`);
  throw new Misfit(`must be ${wanted}, not ${shown(value)}`);
}

export function shown(value: unknown): string {
  return inspect(value, { depth: 0, maxStringLength: 60, maxArrayLength: 5, breakLength: Infinity });
}

/** For an error that came from the field or the item `step`. */
export function within(step: string | number, error: unknown): unknown {
  if (error instanceof Misfit) error.prepend(step);
  return error;
}

/** Not a `UsageError`, since it is one record's fault and may be skipped. */
export function unwritable(error: unknown, target: string, advice = ''): unknown {
  if (!(error instanceof Misfit)) return error;
  return new Error(`The record does not fit ${target}: ${error.message}${advice && `. ${advice}`}`);
}

export function messageOf(error: unknown): string {
  if (error instanceof RangeError && error.message.includes('call stack')) return 'it is nested too deeply';
  return error instanceof Error ? error.message : String(error);
}
