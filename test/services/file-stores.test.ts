import { createHash, randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readAll, readSplit, readSplits, sourceContext } from '../../packages/connectors/src/test-support/read.ts';
import { decodeValue, encodeValue } from '../../packages/core/src/index.ts';
import { fileSystemOf } from '../../packages/files/src/index.ts';
import { steadyPort } from '../../scripts/services/ports.ts';
import { avro } from '../../src/avro.ts';
import { csv, fileSink, fileSource, json, text } from '../../src/index.ts';
import { parquet } from '../../src/parquet.ts';
import { fileTable, runScript } from '../sql/test-support/scripts.ts';
import { eventually, runCli, startCli, tempFolder } from '../test-support/cli.ts';
import { run } from '../test-support/jobs.ts';
import { startTestServer } from '../test-support/server.ts';
import { leftoversIn, numbersIn, startHdfs, startS3, type TestStore, visibleIn } from './test-support/file-stores.ts';
import { grows, insertThroughKill, restartsOf, startLasting, upTo, warningsOf } from './test-support/store-jobs.ts';

const stores = {} as Record<'S3' | 'HDFS', TestStore>;
beforeAll(async () => {
  [stores.S3, stores.HDFS] = await Promise.all([startS3(), startHdfs()]);
  Object.assign(process.env, stores.S3.env, stores.HDFS.env);
}, 600_000);
afterAll(() => Promise.all(Object.values(stores).map((store) => store.close())));

const warn = () => {};
const stored = (value: unknown): any => decodeValue(encodeValue(value, 'value'));
const digest = (bytes: string | Buffer) => createHash('sha256').update(bytes).digest('hex');
const lines = (path: string) => readAll(fileSource({ path, format: text() }));

/** A sink and its writer, driven by hand. */
async function openSink(options: object, owner = 'aa') {
  const newSink = () => fileSink<any>({ format: text(), ...options } as any) as any;
  const sink = newSink();
  const writer = await sink.open({ owner, subtask: 0, warn });
  async function prepare(records: unknown[]) {
    for (const record of records) await writer.write(record, NaN);
    return stored(await writer.prepare(false));
  }
  return { sink, newSink, writer, prepare };
}

/** Writes 1, 2, 3, … to its first argument, counted in keyed state so that a loss or a repeat shows. */
const COUNTING = `import { createEnvironment, fileSink, json } from 'millrace';
  const env = createEnvironment();
  const [path, every] = process.argv.slice(2);
  env.fromSequence(1, Infinity, { perSecond: 500 }).map(() => ({ n: 1 })).keyBy(() => 'all').sum('n').map(({ n }) => n)
    .sinkTo(fileSink({ path, format: json(), roll: { every } }));
  await env.execute('Counting');`;

// SeaweedFS is slow to take writes in its first seconds.
describe.each(['HDFS', 'S3'] as const)('%s', (name) => {
  let store: TestStore;
  beforeAll(() => void (store = stores[name]));
  const countIn = async (folder: string) => (await numbersIn(store, folder)).length;
  async function expectCounted(folder: string) {
    const numbers = await numbersIn(store, folder);
    expect(numbers).toEqual(upTo(numbers.length));
  }

  test('reads folders, globs, gzip and odd names', async () => {
    const folder = store.newFolder();
    const names = ['a b+c%2F&é?#;.log', 'sub/[x].log', 'sub/deep/c.txt', '.hidden', '_skipped/d.log'];
    await Promise.all(names.map((name) => store.put(`${folder}/${name}`, `${name}\n`)));
    await Promise.all([store.put(`${folder}/z.gz`, gzipSync('packed\n')), store.put(`${folder}/empty`, '')]);
    expect(await lines(`${folder}/`)).toEqual([...names.slice(0, 3), 'packed']);
    expect(await lines(`${folder}/**/*.log`)).toEqual(names.slice(0, 2));
    expect(await lines(`${folder}/s*`)).toEqual(names.slice(1, 3));
    expect(await lines(`${folder}/sub/[x].log`)).toEqual([names[1]]);
    await expect(lines(`${folder}/su`)).rejects.toThrow(`Cannot read ${folder}/su: no such file`);
    await expect(lines(`${folder}/*.csv`)).rejects.toThrow('No file matches');
  });

  test('lists more than one page', async () => {
    const folder = store.newFolder();
    const names = upTo(name === 'S3' ? 1010 : 25).map((n) => `f${10_000 + n}`);
    await Promise.all(names.map((name) => store.put(`${folder}/${name}`, '')));
    const list = async (range?: object) => (await (await fileSystemOf(folder)).list(folder, range)).map((e) => e.name);
    expect(await list()).toEqual(names);
    expect(await list({ prefix: 'f1001', after: 'f10012' })).toEqual(names.slice(12, 19));
  });

  const fields = [
    { name: 'n', type: 'int' },
    { name: 'noise', type: 'string' },
  ];
  test.each<[string, () => any]>([
    ['JSON', () => json()],
    ['CSV', () => csv()],
    ['Avro', () => avro({ schema: { type: 'record', name: 'Row', fields } } as any)],
    ['Parquet', () => parquet({ rowGroupSize: '1MiB' })],
  ])('writes one file of %s, and reads it in parallel', async (_, format) => {
    const folder = store.newFolder();
    const path = `${folder}/whole`;
    const rows = upTo(3000).map((n) => ({ n, noise: randomBytes(900).toString('base64') }));
    const write = () =>
      run((env) => void env.fromCollection(rows).sinkTo(fileSink({ path, format: format(), oneFile: true })), {
        parallelism: 2,
      });
    await write();
    await expect(write()).rejects.toThrow('never overwrites');
    expect([await visibleIn(store, folder), await leftoversIn(store, folder)]).toEqual([[path], []]);
    const splits = await readSplits(fileSource<any>({ path, format: format() }), 2);
    const read = splits.flat().map(({ n, noise }) => ({ n: Number(n), noise }));
    expect([splits.length, digest(JSON.stringify(read.sort((a, b) => a.n - b.n)))]).toEqual([
      2,
      digest(JSON.stringify(rows)),
    ]);
  });

  test('writes an empty file', async () => {
    const path = `${store.newFolder()}/empty.txt`;
    await run((env) => void env.fromCollection([]).sinkTo(fileSink({ path, format: text(), oneFile: true })));
    expect((await store.get(path)).length).toBe(0);
  });

  test('places a bad record in a later split, and notices a file that is replaced', async () => {
    const path = `${store.newFolder()}/in.jsonl`;
    const line = `"${'x'.repeat(1021)}"\n`;
    await store.put(path, `${line.repeat(2100)}{oops\n`);
    const source = fileSource({ path, format: json() });
    const { dropped } = await run((env) => env.fromSource(source).skipFailingRecords(), { parallelism: 2 });
    const [{ afterByte, line: number }] = dropped.map(({ position }) => position);
    expect([afterByte > 0, afterByte / line.length + number]).toEqual([true, 2101]);

    const [split] = await source.splits!(1, sourceContext);
    const reading = (source.read(split, sourceContext as any) as AsyncGenerator)[Symbol.asyncIterator]();
    await reading.next();
    await store.put(path, line.replaceAll('x', 'y').repeat(2200));
    await expect(readSplit({ ...source, read: () => reading } as any, split)).rejects.toThrow('was replaced');
    await expect(readSplit(source, split)).rejects.toThrow('was replaced');
  });

  test('watches a folder', async () => {
    const path = store.newFolder();
    await store.put(`${path}/a`, 'a\n');
    const job = startLasting((env) =>
      env.fromSource(fileSource({ path, format: text(), watch: { every: 20, quietFor: 20 } })),
    );
    await eventually(() => expect(job.output).toEqual(['a']));
    await store.put(`${path}/sub/b`, 'b\n');
    await eventually(() => expect(job.output).toEqual(['a', 'b']));
    await store.put(`${path}/c`, 'c\n');
    await eventually(() => expect(job.output).toEqual(['a', 'b', 'c']));
  });

  test('shows output once it is committed, drops only its own leftovers, and overwrites nothing', async () => {
    const path = store.newFolder();
    const options = { path, partitionBy: { name: 'p', value: () => 'a:b c+' } };
    const [ours, theirs] = [await openSink(options), await openSink(options, 'bb')];
    const [kept, blocked, others] = [await ours.prepare([1]), await ours.prepare([9]), await theirs.prepare([2])];
    await ours.prepare([8]);
    expect(await visibleIn(store, path)).toEqual([]);
    for (const sink of [ours.sink, ours.newSink()]) await sink.commit(kept, { warn });
    expect(await visibleIn(store, path)).toEqual([expect.stringContaining(`${path}/p=a%3Ab c+/part-`)]);

    await store.put(blocked[0].target, '3\n');
    await expect(ours.sink.commit(blocked, { warn })).rejects.toThrow('is in the way');
    const discarded = await ours.prepare([7]);
    await ours.sink.discardUncommitted({ owner: 'aa', warn });
    await expect(ours.sink.commit(discarded, { warn })).rejects.toThrow('Output is lost');
    await theirs.sink.commit(others, { warn });
    expect([await numbersIn(store, path), await leftoversIn(store, path)]).toEqual([[1, 2, 3], []]);
  });

  test.each(['none', 'gzip'])(
    'ends an open file where a checkpoint had it, with compression %s',
    async (compression) => {
      const path = store.newFolder();
      const { newSink, prepare } = await openSink({ path, compression, roll: { every: '1h' } });
      const noise = (mebibytes: number) => upTo(mebibytes * 4).map(() => randomBytes(3 << 16).toString('base64'));
      const before = [['first'], noise(compression === 'none' ? 9 : 1), ['last']];
      let prepared;
      for (const records of before) prepared = await prepare(records);
      await prepare(noise(compression === 'none' ? 8 : 1));
      for (const sink of [newSink(), newSink()]) {
        sink.recall(prepared);
        await sink.discardUncommitted({ owner: 'aa', warn });
      }
      const files = await Promise.all((await visibleIn(store, path)).map((file) => store.get(file)));
      const contents = files.map((bytes) => digest(compression === 'gzip' ? gunzipSync(bytes) : bytes));
      expect([contents, await leftoversIn(store, path)]).toEqual([[digest(`${before.flat().join('\n')}\n`)], []]);
    },
  );

  test('keeps bytes in order when memory is short, and in a large state file', async () => {
    const folder = store.newFolder();
    const system = await fileSystemOf(folder);
    const memory = { bytes: 62 << 20 };
    const draft = system.draft({ hidden: `${folder}/.draft`, target: `${folder}/a` }, memory);
    const writer = await system.create(`${folder}/b`);
    const chunks = upTo(7).map(() => randomBytes(1_500_000));
    for (const [index, chunk] of chunks.entries()) {
      await Promise.all([draft.write(chunk), writer.write(chunk)]);
      if (index % 3 === 0) await draft.pause();
      expect(memory.bytes).toBeLessThanOrEqual(64 << 20);
    }
    await Promise.all([system.publish(await draft.end(new Uint8Array())), writer.finish()]);
    for (const name of 'ab') expect(digest(await store.get(`${folder}/${name}`))).toBe(digest(Buffer.concat(chunks)));
    expect([memory.bytes, await leftoversIn(store, folder)]).toEqual([62 << 20, []]);
  });

  test('gives a new name to one of several', async () => {
    const file = `${store.newFolder()}/lock`;
    const system = await fileSystemOf(file);
    const tries = await Promise.allSettled(upTo(4).map((n) => system.put(file, `${n}`, { isNew: true })));
    const outcomes = tries.map((one) => (one.status === 'rejected' ? one.reason.code : 'won'));
    expect(outcomes.toSorted()).toEqual(['EEXIST', 'EEXIST', 'EEXIST', 'won']);
    expect(String(await store.get(file))).toBe(`${outcomes.indexOf('won') + 1}`);
  });

  test('SQL writes and marks partitions, and reads them with their metadata', async () => {
    const path = store.newFolder();
    const marks = { 'sink.partition-commit.policy.kind': 'success-file' };
    const columns = "n INT, p STRING, bytes BIGINT METADATA FROM 'file.size' VIRTUAL";
    const table = fileTable('t', columns, path, 'csv', marks, 'PARTITIONED BY (p)');
    await runScript(`${table} INSERT INTO t VALUES (1, 'a/b'), (22, 'c')`);
    expect(await leftoversIn(store, path)).toEqual([`${path}/p=a%2Fb/_SUCCESS`, `${path}/p=c/_SUCCESS`]);
    expect((await runScript(`${table} SELECT * FROM t`)).rows).toEqual([
      [1, 'a/b', 2],
      [22, 'c', 3],
    ]);
  });

  test('a job that is killed, and loses its local folder, resumes exactly', async () => {
    const [out, checkpoints] = [store.newFolder(), store.newFolder()];
    function launch(parallelism: number, backend: string, ...args: string[]) {
      const cwd = tempFolder({ 'job.ts': COUNTING, 'tmp/.keep': '' });
      const flags = `--checkpoint-interval 100ms --parallelism ${parallelism} --state-backend ${backend}`.split(' ');
      const options = { cwd, detached: true, env: { TMPDIR: `${cwd}/tmp` } };
      return { cwd, ...startCli(['run', 'job.ts', '--checkpoint-dir', checkpoints, ...flags, '--', ...args], options) };
    }
    for (const [parallelism, backend, ...roll] of [
      [1, 'heap'],
      [2, 'disk', '400ms'],
      [1, 'heap', '400ms'],
    ] as const) {
      const { cwd, child, result } = launch(parallelism, backend, out, ...roll);
      for (let times = 0; times < 3; times++) await grows(() => countIn(out));
      process.kill(-child.pid!, 'SIGKILL');
      await result;
      rmSync(cwd, { recursive: true });
    }
    const last = launch(1, 'heap', out);
    for (let times = 0; times < 3; times++) await grows(() => countIn(out));
    const second = await launch(1, 'heap', out).result;
    expect([second.code, second.stderr]).toEqual([1, expect.stringContaining('Another run is using the checkpoint')]);
    last.child.kill('SIGINT');
    await last.result;
    await expectCounted(out);
    expect(await leftoversIn(store, out)).toEqual([]);
    if (store.modeOf) expect([await store.modeOf(checkpoints), await store.modeOf(out)]).toEqual(['700', '755']);
  }, 180_000);

  test('a script that is killed resumes exactly in another folder', async () => {
    const out = store.newFolder();
    await insertThroughKill(fileTable('target', 'n INT', out, 'csv'), store.newFolder(), () => countIn(out));
    expect(await numbersIn(store, out)).toEqual(upTo(5000));
  }, 180_000);

  test('a server keeps checkpoints and savepoints there, and another goes on from them', async () => {
    const [out, checkpoints, directory] = upTo(3).map(store.newFolder);
    const [lost, server] = await Promise.all([
      startTestServer({ args: ['--checkpoint-dir', checkpoints] }),
      startTestServer(),
    ]);
    for (const one of [lost, server]) onTestFinished(one.stop);
    const submission = { source: COUNTING, args: [out], checkpointInterval: 100 };
    const first = await lost.submit(submission);
    await grows(() => countIn(out));
    expect(await runCli(['rescale', first, '2', '--server', lost.url])).toMatchObject({ code: 0 });
    await grows(() => countIn(out));
    await lost.stop();

    const head = (await store.files(checkpoints)).find((file) => file.endsWith('/job.json'))!;
    expect(head).toMatch(new RegExp(`^${checkpoints}/${first}-\\w+/checkpoints/job.json$`));
    await expect(server.submit({ ...submission, savepointPath: `${directory}/none` })).rejects.toThrow('no savepoint');
    const second = await server.submit({ ...submission, savepointPath: dirname(head) });
    await grows(() => countIn(out));
    const { stdout } = await runCli(['stop', second, '--savepoint-dir', directory, '--server', server.url]);
    const savepointPath = stdout.trim();
    expect(await store.files(directory)).toContain(`${savepointPath}/savepoint.json`);
    if (store.modeOf) {
      const folders = [checkpoints, dirname(head), directory, savepointPath];
      expect(await Promise.all(folders.map(store.modeOf))).toEqual(['755', '700', '755', '700']);
    }
    const third = await server.submit({ ...submission, savepointPath });
    await grows(() => countIn(out));
    await server.stopJob(third, {});
    await server.disposeSavepoint(savepointPath);
    await expectCounted(out);
    expect(await store.files(directory)).toEqual([]);
  }, 180_000);

  test('an account that may not write is told so', async () => {
    const [cwd, out] = [tempFolder({ 'job.ts': COUNTING }), store.newFolder()];
    const { code, stderr } = await runCli(['run', 'job.ts', '--checkpoint-interval', '100ms', '--', out], {
      cwd,
      env: store.readerEnv,
    });
    expect([code, stderr]).toEqual([
      1,
      expect.stringMatching(new RegExp(`Cannot \\w+ ${out}.*(Access Denied|Permission denied)`)),
    ]);
  });

  test('a job goes on exactly after the store was down, and when replies are lost', async () => {
    const [path, dir] = [store.newFolder(), store.newFolder()];
    const job = startLasting(
      (env) => void env.fromSequence(1, Infinity, { perSecond: 200 }).sinkTo(fileSink({ path, format: json() })),
      { checkpoints: { interval: 100, dir } },
    );
    await grows(() => countIn(path));
    const { faults } = store.link;
    onTestFinished(() => void Object.assign(faults, { isDown: false, losesEvery: Infinity }));
    faults.isDown = true;
    await eventually(() => expect([...restartsOf(job), ...warningsOf(job)].join()).toMatch(/Cannot \w+ \w+:\/\//));
    Object.assign(faults, { isDown: false, losesEvery: 7 });
    while (faults.lost < 20) await grows(() => faults.lost);
    faults.losesEvery = Infinity;
    await grows(() => countIn(path));
    await grows(() => countIn(path));
    await job.cancel();
    await expectCounted(path);
  }, 180_000);
});

test('S3 names a missing bucket and a wrong key', async () => {
  await expect(lines('s3://missing/a')).rejects.toThrow(/Cannot read s3:\/\/missing\/a.*NoSuchBucket/);
  const env = { AWS_SECRET_ACCESS_KEY: 'not-the-key' };
  const { code, stderr } = await runCli(['run', 'job.ts', '--checkpoint-dir', stores.S3.newFolder(), '--', 'out'], {
    cwd: tempFolder({ 'job.ts': COUNTING }),
    env,
  });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/SignatureDoesNotMatch.*AWS_SECRET_ACCESS_KEY/)]);
  expect(stderr).not.toContain('not-the-key');
});

test('hdfs:// finds the NameNode that answers', async () => {
  const file = `${stores.HDFS.newFolder()}/a`;
  await stores.HDFS.put(file, 'a\n');
  const { host, pathname } = new URL(file);
  vi.stubEnv('WEBHDFS_ADDRESSES', `house=http://127.0.0.1:${await steadyPort()},http://${host}`);
  expect(await lines(`hdfs://house${pathname}`)).toEqual(['a']);
});
