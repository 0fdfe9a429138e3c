import { parseArgs } from 'node:util';
import { UsageError } from '@millrace/core';
import type { StandardSchemaV1 } from '@standard-schema/spec';

/** A job's arguments, typed: `--name value`, `--name=value`, `--flag`, and positional ones. */
export class Parameters {
  private readonly args: string[];
  /** The names read as flags so far. After any other name, the next word is its value. */
  private readonly flags = new Set<string>();

  constructor(args: readonly string[]) {
    this.args = [...args];
  }

  /** Read flags first: until then, the word after one counts as its value. */
  get positional(): string[] {
    return this.split().positionals;
  }

  /** Without a `fallback`, the argument is required. */
  string(name: string, fallback?: string): string {
    const value = this.split().values[name] ?? fallback;
    if (typeof value === 'string') return value;
    throw new UsageError(`The job needs the argument --${name} with a value`);
  }

  /** Without a `fallback`, the argument is required. */
  number(name: string, fallback?: number): number {
    const text = this.string(name, fallback?.toString());
    if (text.trim() !== '' && !Number.isNaN(Number(text))) return Number(text);
    throw new UsageError(`The argument --${name} must be a number, not "${text}"`);
  }

  /** True for `--name` and `--name=true`. */
  boolean(name: string): boolean {
    this.flags.add(name);
    const value = String(this.split().values[name] ?? false);
    if (value === 'true' || value === 'false') return value === 'true';
    throw new UsageError(`The argument --${name} must be true or false, not "${value}"`);
  }

  /** All named arguments through a Standard Schema validator, which gets them as strings, and flags as `true`. */
  parse<T>(schema: StandardSchemaV1<unknown, T>): T {
    const result = schema['~standard'].validate({ ...this.split().values });
    if (result instanceof Promise) throw new UsageError("The schema of a job's arguments must validate synchronously");
    if (!result.issues) return result.value;
    const faults = result.issues.map(({ path: [part] = [], message }) =>
      part === undefined ? message : `--${String(typeof part === 'object' ? part.key : part)}: ${message}`,
    );
    throw new UsageError(`The job's arguments are not valid. ${faults.join('; ')}`);
  }

  private split(): { values: Record<string, string | boolean | undefined>; positionals: string[] } {
    const { args } = this;
    const withValue = args
      .filter((arg, i) => /^--[^=]+$/.test(arg) && i + 1 < args.length && !args[i + 1].startsWith('--'))
      .map((arg) => arg.slice(2))
      .filter((name) => !this.flags.has(name));
    const options = Object.fromEntries(withValue.map((name) => [name, { type: 'string' } as const]));
    return parseArgs({ args, options, strict: false });
  }
}
