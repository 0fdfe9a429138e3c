import type { Expression } from '../../plan/expression.ts';
import { SqlError } from '../../sql-error.ts';
import { literalOf, type Resolve } from '../overloads.ts';

const MOST_CACHED = 256;

/** Compiles each pattern once. For a literal, all that is left for each row is one comparison. */
export function cached<Compiled>(compile: (pattern: string) => Compiled): (pattern: string) => Compiled {
  const known = new Map<string, Compiled>();
  let lastPattern: string | undefined;
  let last: Compiled;
  return (pattern) => {
    if (pattern === lastPattern) return last;
    if (known.size >= MOST_CACHED) known.clear();
    if (!known.has(pattern)) known.set(pattern, compile(pattern));
    lastPattern = pattern;
    return (last = known.get(pattern)!);
  };
}

/** Refuses a faulty pattern before the job starts, if it is a literal. */
export function checking(
  resolve: Resolve,
  position: number,
  compile: (pattern: string, args: readonly Expression[]) => unknown,
): Resolve {
  return (args) => {
    const signature = resolve(args);
    const pattern = literalOf(args[position]);
    if (signature && typeof pattern === 'string') compile(pattern, args);
    return signature;
  };
}

export function patternError(kind: string, pattern: string, fault: string): SqlError {
  return new SqlError(`The ${kind} ${JSON.stringify(pattern)} ${fault}`);
}
