import fc from 'fast-check';
import { canonicalKey } from '../../packages/core/src/index.ts';
import { Decimal } from '../../src/index.ts';

/** From budgets in which nothing fits to one in which everything does. */
export const batchSettings = fc.record({
  parallelism: fc.constantFrom(1, 2, 3),
  chaining: fc.boolean(),
  batchMemory: fc.constantFrom(600, 5000, 40_000, 1 << 30),
});

/** Few enough to meet. 'costarring' and 'liquid' have the same hash, and so have null and 'null'. */
const keys = fc.oneof(
  fc.integer({ min: -3, max: 12 }),
  fc.constantFrom<unknown>(
    ...['1', 1n, 1.5, NaN, '', 'costarring', 'liquid', 'null', null, undefined, 'é€', 'long '.repeat(80)],
    ...[new Date(1), Decimal.from(1), [1, 'a'], [[1], 'a'], { a: 1, b: 2 }, { b: 2, a: 1 }],
  ),
);

export type Row = { key: unknown; n: number };

/** One key has about a third of them. */
export const rows = (maxLength: number) =>
  fc.array(
    fc.record(
      { key: fc.oneof(fc.constant('hot'), keys, keys), n: fc.integer({ min: -50, max: 50 }) },
      { noNullPrototype: true },
    ),
    { maxLength, size: 'max' },
  );

/** Contiguous parts, of which `splitSource` may give several to one subtask. */
export const inParts = <T>(items: T[], count = 3) =>
  Array.from({ length: count }, (_, i) => items.slice((i * items.length) / count, ((i + 1) * items.length) / count));

export function groupsOf<T extends { key: unknown }>(records: Iterable<T>) {
  const groups = new Map<string, T[]>();
  for (const record of records) {
    const name = canonicalKey(record.key);
    groups.set(name, [...(groups.get(name) ?? []), record]);
  }
  return groups;
}

/** For comparing results whose order may vary, and whose keys may be spelt in either of two ways. */
export const bag = (records: readonly unknown[]) => records.map(canonicalKey).sort();
