import { cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { disposeSavepoint } from '../../packages/runtime/src/savepoints.ts';
import { listState, mapState, sliding, tumbling, valueState } from '../../src/index.ts';
import { collectInto, run, start } from '../test-support/jobs.ts';
import { heldSource, resume, savepointAfter, scratchFolder } from '../test-support/recovery.ts';

const before = [{ n: 1 }, { n: 2 }];
const after = [...before, { n: 4 }];
const all = (stream) => stream.keyBy(() => 0);
const add = (a, b) => ({ n: a.n + b.n });
const max = (a, b) => ({ n: Math.max(a.n, b.n) + 0.5 });

async function upgrade(oldJob, newJob, options = {}) {
  return resume(await savepointAfter(before, oldJob), after, newJob, options);
}

const outcomes = ({ events }) =>
  events
    .find(({ type }) => type === 'restored')
    .report.steps.map(({ name, state, outcome }) => `${state ?? name}: ${outcome}`);

test('without uids, state follows its step past new stateless steps, an edit and another parallelism', async () => {
  const { output } = await upgrade(
    (s) => all(s.map((r) => r)).reduce(add),
    (s) =>
      all(s.filter(() => true).assignTimestamps(() => 0))
        .reduce((a, b) => ({ n: b.n + a.n }))
        .map(({ n }) => n),
    { parallelism: 3 },
  );
  expect(output).toEqual([7]);
});

test("a new step of the same kind starts empty, and does not take another's state", async () => {
  const { output } = await upgrade(
    (s) => all(s).reduce(add),
    (s) => all(all(s).reduce(max)).reduce(add),
  );
  expect(output).toEqual([{ n: 7 }]);
});

test('alike steps keep their own state when they change places', async () => {
  const sums = [];
  const { output } = await upgrade(
    (s) => (all(s).reduce(add).sinkTo(collectInto([])), all(s).reduce(max)),
    (s) => ((maxima) => (all(s).reduce(add).sinkTo(collectInto(sums)), maxima))(all(s).reduce(max)),
  );
  expect({ sums, output }).toEqual({ sums: [{ n: 7 }], output: [{ n: 4.5 }] });
});

test('identical twins are restored into the same job, and are ambiguous in any other', async () => {
  const twins = (s) => (all(s).reduce(add).sinkTo(collectInto([])), all(s).reduce(add));
  expect((await upgrade(twins, twins)).output).toEqual([{ n: 7 }]);
  await expect(upgrade(twins, twins, { launch: 'other arguments' })).rejects.toThrow(
    'may belong to more than one step',
  );
  const withUids = (s) => (all(s).reduce(add).uid('a').sinkTo(collectInto([])), all(s).reduce(add).uid('b'));
  expect((await upgrade(twins, withUids, { launch: 'edited' })).output).toEqual([{ n: 7 }]);
  await expect(upgrade(twins, (s) => all(s).reduce(add), { allowNonRestoredState: true })).rejects.toThrow(
    /may belong to more than one step.*uid\(\)/,
  );
});

test('a uid settles it, and can be added to a step that had none', async () => {
  const first = await savepointAfter(before, (s) => all(s).reduce(add));
  const second = await savepointAfter(before, (s) => all(s).reduce(add).uid('sum'), { restoreFrom: first });
  const { output } = await resume(second, after, (s) => all(all(s).reduce(add)).reduce(max).uid('sum'));
  expect(output).toEqual([{ n: 4.5 }]);
});

test('state with no place stops the restore, unless it may be dropped', async () => {
  const jobs = [(s) => all(s).reduce(add).uid('old'), (s) => all(s).reduce(add).uid('new')] as const;
  await expect(upgrade(...jobs)).rejects.toThrow(
    /no place for the state of "reduce" \(uid "old"\).*--allow-non-restored-state/,
  );
  const allowed = await upgrade(...jobs, { allowNonRestoredState: true });
  expect(allowed.output).toEqual([{ n: 4 }]);
  expect(outcomes(allowed)).toEqual(['Source: held: restored', 'reduce: empty', 'reduce: dropped']);
});

const windows = (assigner) => (s) =>
  all(s.assignTimestamps(() => 0))
    .window(assigner)
    .sum('n')
    .uid('w');
const declaring = (state) => (s) => all(s).process({ state, onRecord() {} });

test.each([
  [
    windows(tumbling('1s')),
    windows(tumbling('2s')),
    {},
    /was "event-time windows of 1s.*is now "event-time windows of 2s/,
  ],
  [declaring({ a: valueState() }), declaring({ a: listState() }), {}, 'was value state and is now list state'],
  [
    declaring({ a: valueState() }),
    declaring({ b: valueState() }),
    {},
    'The state "a" of "process" is no longer declared',
  ],
  [declaring({ a: valueState() }), declaring({ a: valueState({ version: 2 }) }), {}, 'but no migrate function'],
  [declaring({ a: valueState({ version: 2 }) }), declaring({ a: valueState() }), {}, 'version 1, which is older'],
  [windows(tumbling('1s')), windows(tumbling('1s')), { keyGroups: 64 }, 'Set keyGroups: 128'],
])('state that no longer fits stops the restore (%#)', async (oldJob, newJob, options, message) => {
  await expect(upgrade(oldJob, newJob, options)).rejects.toThrow(message);
});

test('positions are not restored into a source that reads something else', async () => {
  const job = start((env) => env.fromSequence(1, 100, { perSecond: 1 }), { checkpoints: {} });
  const { path } = await job.request({ type: 'stop', directory: scratchFolder(), drain: false });
  await job.done;
  await expect(run((env) => env.fromSequence(1, 5), { restoreFrom: path! })).rejects.toThrow(
    /has positions in .*100.*but now reads/,
  );
});

test('a changed shape goes through migrate, for each value of each kind of state', async () => {
  const toV2 = { version: 2, migrate: (n: number, from: number) => ({ n, from }), ttl: '1h' } as const;
  const result = await upgrade(
    (s) =>
      all(s).process({
        state: { value: valueState({ ttl: '1h' }), list: listState({ ttl: '1h' }), map: mapState({ ttl: '1h' }) },
        onRecord: ({ n }, { state }) => void [state.value.set(n), state.list.add(n), state.map.set('k', n)],
      }),
    (s) =>
      all(s).process({
        state: { value: valueState(toV2), list: listState(toV2), map: mapState(toV2), added: valueState() },
        onRecord: (_, { state }) => [state.value.get(), ...state.list.get(), state.map.get('k')],
      }),
  );
  expect(result.output).toEqual([2, 1, 2, 2].map((n) => ({ n, from: 1 })));
  expect(outcomes(result).slice(2)).toEqual(['value: migrated', 'list: migrated', 'map: migrated', 'added: empty']);
});

test.each([
  ['reduce', (s) => all(s).reduce(add)],
  ['sliced windows', windows(sliding(2, 1))],
])('and of %s', async (_, job) => {
  const { output } = await upgrade(job, (s) => job(s).stateVersion(2, ({ n }) => ({ n: n * 100 })));
  expect(output[0]).toEqual({ n: 304 });
  await expect(upgrade(job, (s) => job(s).stateVersion(2, (old) => old.no.such))).rejects.toThrow(
    'from version 1 failed',
  );
});

test('two savepoints start one merged job', async () => {
  const part = (uid: string) => (s) =>
    all(s.uid(`${uid} input`))
      .reduce(add)
      .uid(uid);
  const paths = [await savepointAfter(before, part('a')), await savepointAfter([{ n: 10 }], part('b'))];
  const other = heldSource([{ n: 10 }, { n: 20 }]);
  const fromOther = [];
  other.end();
  const { output } = await resume(paths, after, (s, env) => {
    part('b')(env.fromSource(other.source)).sinkTo(collectInto(fromOther));
    return part('a')(s);
  });
  expect({ output, fromOther }).toEqual({ output: [{ n: 7 }], fromOther: [{ n: 30 }] });
  await expect(resume([paths[0], paths[0]], after, part('a'))).rejects.toThrow(
    'Two of the savepoints have state for the uid',
  );
});

test('a savepoint can be moved, and disposing of it deletes nothing else', async () => {
  const job = (s) => all(s).reduce(add);
  const original = await savepointAfter(before, job);
  const moved = join(scratchFolder(), 'moved');
  cpSync(original, moved, { recursive: true });
  await disposeSavepoint(original);
  expect(existsSync(original)).toBe(false);
  expect((await resume(moved, after, job)).output).toEqual([{ n: 7 }]);

  writeFileSync(join(moved, 'notes.txt'), 'mine');
  await disposeSavepoint(moved);
  await expect(disposeSavepoint(moved)).rejects.toThrow('is not a savepoint');
  expect(readdirSync(moved)).toEqual(['notes.txt']);
  rmSync(moved, { recursive: true });
  await expect(resume(moved, after, job)).rejects.toThrow(`There is no savepoint or checkpoint at ${moved}`);
});
