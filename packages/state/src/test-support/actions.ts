import { hashKey } from '@millrace/core';
import fc from 'fast-check';

const LONG = 'long'.repeat(1000);

/** The spellings of each key: they are equal as keys, and can be told apart. */
export const KEYS: unknown[][] = [
  [0, -0],
  [
    { a: 1, b: 'x' },
    { b: 'x', a: 1 },
  ],
  [
    [0, NaN],
    [-0, NaN],
  ],
  // Three pairs that share a hash.
  ...[NaN, 5, null, 'null', true, 'true'].map((key) => [key]),
  ...[1, '1', 1n, -7, 0.5, new Date(1), undefined, '', '\ud800', `${LONG}a`, `${LONG}b`].map((key) => [key]),
];
export const HASHES = KEYS.map(([key]) => hashKey(key));
export const TIMES = [-1e15, -2.5, -1, 0, 0.5, 1, 2 ** 32, 2 ** 32 + 1];

const count = fc.integer({ min: -5, max: 5 });
const usual = fc.record({ count, list: fc.array(count, { maxLength: 12 }) }, { noNullPrototype: true });
const unusual = fc.constantFrom(
  { count: 2 ** 31 - 1, list: [] },
  { count: 0.5, list: new Map([[1n, new Date(2)]]) },
  { list: ['other order'], count: 1 },
  -0,
  undefined,
  'wide ✓'.repeat(3000),
  new Uint8Array([1, 2]),
);

const place = {
  table: fc.constantFrom('plain', 'panes', 'panes', 'more'),
  key: fc.nat(KEYS.length - 1),
  spelling: fc.nat(1),
  time: fc.constantFrom(...TIMES),
};
const value = fc.oneof({ arbitrary: usual, weight: 40 }, unusual);
const WEIGHTS = {
  put: 30,
  get: 6,
  append: 8,
  increment: 5,
  remove: 8,
  take: 6,
  paneFrom: 4,
  visit: 2,
  dropPane: 2,
  putUnsupported: 1,
  beginSnapshot: 6,
  writeBlock: 4,
  complete: 4,
  lose: 2,
};
const kinds = Object.entries(WEIGHTS).flatMap(([kind, weight]) => Array(weight).fill(kind) as (keyof typeof WEIGHTS)[]);

const action = fc.noBias(fc.record({ kind: fc.constantFrom(...kinds), ...place, value }));

export type Action = typeof action extends fc.Arbitrary<infer A> ? A : never;

export const actions = fc.array(action, { maxLength: 300, size: 'max' });
const TEXT_KEYS = KEYS.flatMap(([key], index) => (typeof key === 'string' ? index : []));

/** Most values hold their own key, until one has another text or no text in its place. */
export const actionsWithKeysInValues = fc
  .tuple(actions, fc.nat(300), fc.constantFrom('other', 1))
  .map(([all, odd, name]) =>
    all.map((action, at): Action => {
      const key = TEXT_KEYS[action.key % TEXT_KEYS.length];
      const value = { count: at % 50 === 49 ? 0.5 : at, name: at === odd ? name : KEYS[key][0], list: [at] };
      // A visit would put keys of every kind.
      return { ...action, kind: action.kind === 'visit' ? 'put' : action.kind, key, value };
    }),
  );

/** From eviction at every call to hardly any. */
export const cacheBytes = fc.constantFrom(1, 3000, 10_000, 40_000);
