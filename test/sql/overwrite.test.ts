import { expect, onTestFinished, test, vi } from 'vitest';
import { fileSystemOf } from '../../packages/files/src/index.ts';
import { compileScript, fileTable, folderWith, runScript, written } from './test-support/scripts.ts';

const BATCH = { settings: { isBatch: true }, parallelism: 2 };
const plain = (folder: string) => fileTable('t', 'n INT', folder, 'csv');
const partitioned = (folder: string, options = {}) =>
  fileTable('t', 'n INT, p STRING', folder, 'csv', options, 'PARTITIONED BY (p)');

test('a table is replaced, also by no rows', async () => {
  const folder = folderWith({ 'part-0': '1\n', 'part-1': '2\n' });
  await runScript(`${plain(folder)} INSERT OVERWRITE t VALUES (3)`, BATCH);
  expect(written(folder)).toEqual({ '': '3\n' });
  await runScript(`${plain(folder)} INSERT OVERWRITE t SELECT n FROM (VALUES (3)) v (n) WHERE n < 0`, BATCH);
  expect(written(folder)).toEqual({});
});

test('only the partitions that get rows, or are named, are replaced', async () => {
  const folder = folderWith({ 'p=a/part-0': '1\n', 'p=b/part-0': '2\n', 'p=c%2Fd/part-0': '3\n' });
  const marked = partitioned(folder, { 'sink.partition-commit.policy.kind': 'success-file' });
  await runScript(`${marked} INSERT OVERWRITE t VALUES (4, 'a'), (5, 'e')`, BATCH);
  for (const p of ['c/d', 'absent'])
    await runScript(`${partitioned(folder)} INSERT OVERWRITE t PARTITION (p = '${p}') SELECT 1 WHERE FALSE`, BATCH);
  expect(written(folder)).toEqual({ 'p=a': '_SUCCESS\n4\n', 'p=b': '2\n', 'p=e': '_SUCCESS\n5\n' });
});

test('a query that fails removes nothing', async () => {
  const [folder, input] = [folderWith({ 'part-0': '1\n' }), folderWith({ a: '2\n', b: 'x\n' })];
  const script = `${plain(folder)} ${fileTable('s', 'n INT', input, 'csv')} INSERT OVERWRITE t SELECT n FROM s`;
  await expect(runScript(script, BATCH)).rejects.toThrow('"x"');
  expect(written(folder)).toEqual({ '': '1\n' });
});

test('a removal that fails is taken up by the restart, which spares the new files', async () => {
  const folder = folderWith({ 'part-0': '1\n' });
  const system = await fileSystemOf(folder);
  const remove = system.remove.bind(system);
  let failures = 0;
  const spy = vi.spyOn(system, 'remove').mockImplementation(async (file) => {
    if (file.endsWith('part-0') && failures++ === 0) throw new Error('The disk is away');
    await remove(file);
  });
  onTestFinished(() => spy.mockRestore());
  const restart = { strategy: 'fixed-delay', attempts: 1, delay: 0 } as const;
  await runScript(`${plain(folder)} INSERT OVERWRITE t VALUES (2)`, { ...BATCH, restart });
  expect(failures).toBe(2);
  expect(written(folder)).toEqual({ '': '2\n' });
});

test.each(['notes.txt', 'part-9/kept'])('%s, which no sink wrote, stops it', async (name) => {
  const folder = folderWith({ 'part-0': '1\n', [name]: 'mine\n' });
  const before = written(folder);
  await expect(runScript(`${plain(folder)} INSERT OVERWRITE t VALUES (2)`, BATCH)).rejects.toThrow(
    `${name.split('/')[0]} is not one`,
  );
  expect(written(folder)).toEqual(before);
});

test('it is refused where it cannot be safe', async () => {
  const folder = folderWith();
  const from = (path: string) =>
    `${plain(`${folder}/out`)} ${fileTable('s', 'n INT', folder + path, 'csv')} INSERT OVERWRITE t SELECT n FROM s`;
  for (const path of ['', '/out', '/out/part-0', '/o*/*.csv', '/**/*.csv'])
    await expect(compileScript(from(path), BATCH)).rejects.toThrow('by a query that reads its files');
  for (const path of ['/output', '/*.csv'])
    expect((await compileScript(from(path), BATCH)).plan).toContain('Sink(table=[t], overwrite=[true])');
  await expect(compileScript(from('/in'))).rejects.toThrow('needs batch mode');
  await expect(
    compileScript("CREATE TABLE t (n INT) WITH ('connector' = 'print'); INSERT OVERWRITE t VALUES (1)", BATCH),
  ).rejects.toThrow('is for files');
});
