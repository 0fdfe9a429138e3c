import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { EnvironmentOptions } from '../../src/index.ts';
import { start } from '../test-support/jobs.ts';
import { heldSource, ledger, scratchFolder } from '../test-support/recovery.ts';

const RECORDS = [1, 2, 4, 8].map((n) => ({ n }));

/** A job that sums its records, with checkpoints in one folder over all its launches. */
function summing(records = RECORDS, keyOf: (record: { n: number }) => unknown = () => 0) {
  const dir = scratchFolder();
  const input = heldSource(records);
  const output = ledger<number>();
  const launch = (options: EnvironmentOptions = {}) =>
    start(
      (env) =>
        void env
          .fromSource(input.source)
          .keyBy(keyOf)
          .sum('n')
          .map(({ n }) => n)
          .sinkTo(output.sink),
      {
        ...options,
        checkpoints: { dir, interval: '1h', ...options.checkpoints },
      },
    );
  return { dir, input, launch, committed: output.committed };
}

async function withTwoCheckpoints() {
  const setUp = summing();
  const job = setUp.launch();
  for (const count of [1, 2]) {
    await setUp.input.release(count);
    await job.request({ type: 'checkpoint' });
  }
  await job.cancel();
  setUp.input.end();
  return setUp;
}

const flipByte = (path: string) => {
  const bytes = readFileSync(path);
  bytes[bytes.length - 12] ^= 1;
  writeFileSync(path, bytes);
};
const cutShort = (path: string) => truncateSync(path, 10);

test.each([
  ['state/2-1-0', flipByte, 'is damaged: its checksum is wrong'],
  ['state/2-1-0', cutShort, 'is damaged: it has 10 bytes'],
  ['state/2-1-0', rmSync, 'is missing'],
  ['chk-2.json', flipByte, 'is damaged'],
  ['chk-2.json', cutShort, 'is damaged: it is not JSON'],
  ['chk-2.json', rmSync, 'is missing'],
])("%s is named when it is bad, and only the user's word goes back (%#)", async (name, damage, fault) => {
  const { dir, launch, committed } = await withTwoCheckpoints();
  damage(join(dir, name));
  const older = join(dir, 'chk-1.json');
  for (let again = 0; again < 2; again++) {
    const error = await launch().done.catch((error) => error);
    expect(error.message).toContain(`${join(dir, name)} ${fault}`);
    expect(error.message).toContain(`may repeat, name it: --from-savepoint ${older}`);
  }
  expect(committed()).toEqual([1, 3]);

  await launch({ restoreFrom: older }).done;
  expect(committed()).toEqual([1, 3, 3, 7, 15]);
});

test('naming the same checkpoint again resumes, and goes back only if the latest is damaged again', async () => {
  const { dir, input, launch, committed } = summing();
  const checkpointAfter = async (count: number, options = {}) => {
    const job = launch(options);
    await input.release(count);
    const { path } = await job.request({ type: 'checkpoint' });
    await job.cancel();
    return path!;
  };
  const restoreFrom = await checkpointAfter(1);
  await checkpointAfter(2, { restoreFrom });
  rmSync(await checkpointAfter(3, { restoreFrom }));
  expect(committed()).toEqual([1, 3, 7]);
  input.end();
  await launch({ restoreFrom: join(dir, 'chk-1.json') }).done;
  expect(committed()).toEqual([1, 3, 7, 3, 7, 15]);
});

test('a folder that has lost job.json is not taken for an empty one', async () => {
  const { dir, launch, committed } = await withTwoCheckpoints();
  rmSync(join(dir, 'job.json'));
  await expect(launch().done).rejects.toThrow(`${join(dir, 'job.json')} is missing`);
  await launch({ restoreFrom: join(dir, 'chk-2.json') }).done;
  expect(committed()).toEqual([1, 3, 7, 15]);
});

test.runIf(process.platform === 'linux')('a checkpoint that never completed is no way back', async () => {
  const { dir, input, launch } = summing();
  const job = launch();
  await input.release(1);
  await job.request({ type: 'checkpoint' });
  symlinkSync('/dev/full', join(dir, 'job.json.draft'));
  await input.release(3);
  await expect(job.request({ type: 'checkpoint' })).rejects.toThrow('Checkpoint 2 failed');
  await job.cancel();
  await expect(launch({ restoreFrom: join(dir, 'chk-2.json') }).done).rejects.toThrow('is not a completed checkpoint');

  const resumed = launch();
  await resumed.request({ type: 'checkpoint' });
  await resumed.cancel();
  flipByte(join(dir, 'chk-3.json'));
  await expect(launch().done).rejects.toThrow(`--from-savepoint ${join(dir, 'chk-1.json')}`);
});

test('a sink that is added in front of another gets an owner of its own', async () => {
  const dir = scratchFolder();
  const owners = new Map<string, string>();
  const sink = (name: string) => ({
    name,
    commit() {},
    open: ({ owner }) => (owners.set(name, owner), { write() {} }),
  });
  for (const names of [['old'], ['new', 'old']]) {
    const job = start(
      (env) => ((input) => names.forEach((name) => input.sinkTo(sink(name))))(env.fromSource(heldSource([]).source)),
      { checkpoints: { dir } },
    );
    await job.request({ type: 'suspend' });
    await job.cancel();
  }
  expect(owners.get('new')).not.toBe(owners.get('old'));
});

test('a later format is refused by its number', async () => {
  const { dir, launch } = await withTwoCheckpoints();
  const path = join(dir, 'chk-2.json');
  writeFileSync(path, readFileSync(path, 'utf8').replace('"format":1', '"format":2'));
  await expect(launch().done).rejects.toThrow('has format version 2, and this millrace reads up to 1');
});

// Every write to /dev/full fails as on a full disk.
test.runIf(process.platform === 'linux').each(['state/2-1-0', 'chk-2.json.draft', 'job.json.draft'])(
  'a full disk under %s fails the checkpoint, and neither the job nor its state',
  async (name) => {
    const records = [...Array.from({ length: 10 }, (_, n) => ({ n })), { n: 1 }, { n: 2 }, { n: 1 }];
    const { dir, input, launch, committed } = summing(records, ({ n }) => n);
    const job = launch();
    await input.release(10);
    await job.request({ type: 'checkpoint' });
    symlinkSync('/dev/full', join(dir, name));
    await input.release(11);
    await expect(job.request({ type: 'suspend' })).rejects.toThrow(/Checkpoint 2 failed: ENOSPC/);
    expect(committed()).toHaveLength(10);

    await input.release(12);
    await job.request({ type: 'checkpoint' });
    await job.cancel();
    input.end();
    await launch().done;
    expect(committed().slice(10)).toEqual([2, 4, 3]);
  },
);

test.each(['heap', 'disk'] as const)(
  'checkpoints of %s state hold only what changed, and old ones go',
  async (stateBackend) => {
    const records = Array.from({ length: 1100 }, (_, index) => ({ n: index % 1000 }));
    const { dir, input, launch } = summing(records, ({ n }) => n);
    const job = launch({ stateBackend, checkpoints: { retain: 2 } });
    for (let count = 1000; count <= 1100; count++) {
      await input.release(count);
      await job.request({ type: 'checkpoint' });
    }
    const completed = job.events.flatMap((event) => (event.checkpoint?.status === 'COMPLETED' ? event.checkpoint : []));
    expect(completed[1].writtenBytes).toBeLessThan(completed[0].writtenBytes / 10);
    expect(completed[1].stateBytes).toBeGreaterThan(completed[0].stateBytes);
    expect(
      readdirSync(dir)
        .filter((name) => name.startsWith('chk-'))
        .sort(),
    ).toEqual(['chk-100.json', 'chk-101.json']);
    expect(readdirSync(join(dir, 'state')).length).toBeLessThan(80);
    await job.cancel();
  },
);

test('a finished folder runs and writes nothing, and gives the earlier result', async () => {
  const { dir, input, launch, committed } = summing();
  input.end();
  const first = await launch().done;
  const contents = () =>
    readdirSync(dir, { withFileTypes: true }).map((f) => f.isFile() && readFileSync(join(dir, f.name), 'utf8'));
  const stored = contents();
  expect((await launch().done).result).toEqual({ ...first.result, hadFinished: true });
  expect(contents()).toEqual(stored);
  expect(committed()).toEqual([1, 3, 7, 15]);
});

test('two runs cannot hold one folder', async () => {
  const { dir, input, launch } = summing();
  const first = launch();
  await input.release(1);
  await expect(launch().done).rejects.toThrow(`Another run is using the checkpoint folder ${dir}`);
  await first.cancel();
});

test('a sink keeps its leftovers while a restore would repeat its commit', async () => {
  const [dir, input, calls] = [scratchFolder(), heldSource(RECORDS), [] as string[]];
  const sink = {
    ...ledger<unknown>().sink,
    commit() {
      calls.push('commit');
      rmSync(join(dir, 'job.json'));
      mkdirSync(join(dir, 'job.json'));
    },
    discardUncommitted: () => void calls.push('discard'),
  };
  const job = start((env) => void env.fromSource(input.source).sinkTo(sink), { checkpoints: { dir, interval: '1h' } });
  await input.release(1);
  await job.request({ type: 'checkpoint' });
  await job.cancel();
  expect(calls).toEqual(['discard', 'commit']);
});

test('checkpoints and savepoints are closed to other users, and no other folder is', async () => {
  const root = scratchFolder();
  const [usual, empty, used] = ['usual', 'empty', 'used'].map((name) => join(root, name));
  for (const folder of [usual, empty, used]) mkdirSync(folder);
  for (const folder of [empty, used]) chmodSync(folder, 0o755);
  writeFileSync(join(used, 'notes.txt'), '');
  const modeOf = (path: string) => statSync(path).mode & 0o777;

  for (const dir of [join(root, 'parent/new'), empty, used]) {
    const { input, launch } = summing();
    const job = launch({ checkpoints: { dir } });
    await input.release(1);
    const { path } = await job.request({ type: 'savepoint', directory: join(root, 'saved') });
    await job.cancel();
    expect([modeOf(dir), modeOf(path!)]).toEqual([dir === used ? 0o755 : 0o700, 0o700]);
  }
  for (const name of ['parent', 'saved']) expect(modeOf(join(root, name))).toBe(modeOf(usual));
});
