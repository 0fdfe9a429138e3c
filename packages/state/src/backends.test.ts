import fc from 'fast-check';
import { describe, test } from 'vitest';
import { type Action, actions, actionsWithKeysInValues, cacheBytes, HASHES } from './test-support/actions.ts';
import { BACKENDS, withBackends } from './test-support/backends.ts';
import { restore } from './test-support/checkpoints.ts';
import { type Model, ModelledStore } from './test-support/modelled-store.ts';
import { heapBackend } from './index.ts';

const numRuns = fc.readConfigureGlobal().numRuns! / 4;

function run(modelled: ModelledStore, steps: Action[]) {
  for (const action of steps) modelled.apply(action);
  if (modelled.checkpoints.isWriting) modelled.endCheckpoint(false);
  modelled.checkAll();
}

describe.each(BACKENDS)('the %s backend', (kind) => {
  test('answers as a map does, and each checkpoint holds the state of its moment', () =>
    fc.assert(
      fc.asyncProperty(
        fc.oneof({ arbitrary: actions, weight: 3 }, actionsWithKeysInValues),
        cacheBytes,
        (steps, bytes) =>
          withBackends(async (open) => {
            const modelled = new ModelledStore((await open(kind, bytes)).openStore());
            for (const action of steps) {
              const before = modelled.checkpointed;
              modelled.apply(action);
              if (modelled.checkpointed === before) continue;
              const restored = heapBackend().openStore();
              restore(restored, modelled.checkpoints.files);
              new ModelledStore(restored, modelled.checkpointed).checkAll();
            }
            modelled.checkAll();
          }),
      ),
      { numRuns: 3 * numRuns },
    ));

  test.each(BACKENDS)('splits into two stores of the %s backend, which go on and are joined again', (other) =>
    fc.assert(
      fc.asyncProperty(actions, actions, cacheBytes, (before, after, bytes) =>
        withBackends(async (open) => {
          const [outer, inner] = [await open(kind, bytes), await open(other, bytes)];
          const whole = new ModelledStore(outer.openStore());
          run(whole, before);

          const joined = outer.openStore();
          let expected: Model = new Map();
          for (const owns of [(hash: number) => hash < 0, (hash: number) => hash >= 0]) {
            const store = inner.openStore();
            restore(store, whole.checkpoints.files, owns);
            const half = new ModelledStore(
              store,
              new Map([...whole.checkpointed].filter(([, { index }]) => owns(HASHES[index]))),
            );
            // A visit would put keys of the other half.
            const own = after.filter((action) => action.kind !== 'visit' && owns(HASHES[action.key]));
            run(half, [...own, { kind: 'beginSnapshot' } as Action]);
            restore(joined, half.checkpoints.files, () => true, owns);
            expected = new Map([...expected, ...half.checkpointed]);
          }
          new ModelledStore(joined, expected).checkAll();
        }),
      ),
      { numRuns },
    ),
  );
});
