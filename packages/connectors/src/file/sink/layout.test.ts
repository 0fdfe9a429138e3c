import { linkSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Decimal } from '@millrace/core';
import { expect, test, vi } from 'vitest';
import { json } from '../../formats/json.ts';
import { folder, save } from '../../test-support/folder.ts';
import { fileSink } from '../file-sink.ts';
import { reveal } from './publish.ts';
import type { FileSinkOptions } from './sink-options.ts';

vi.mock('node:fs', { spy: true });

async function open(options: Partial<FileSinkOptions<any>>) {
  const warn = vi.fn();
  const sink = fileSink({ path: folder, format: json(), ...options });
  const writer = await sink.open({ owner: 'aa', subtask: 0, warn } as any);
  async function checkpoint(isLast = false) {
    const prepared = await writer.prepare!(isLast);
    if (prepared) await sink.commit!(prepared, { warn });
  }
  return { writer, checkpoint, warn };
}

/** Each visible file's folder and text. */
const files = () =>
  (readdirSync(folder, { recursive: true }) as string[])
    .filter((name) => !name.startsWith('.') && statSync(join(folder, name)).isFile())
    .sort()
    .map((name) => [dirname(name), readFileSync(join(folder, name), 'utf8')]);

test('rolls by size, with no record cut', async () => {
  const { writer, checkpoint } = await open({ roll: { size: 10 } });
  await Promise.all([1001, 1002, 1003, 1004, 1005].map(async (n) => writer.write(n, NaN)));
  await checkpoint();
  expect(files().map(([, text]) => text)).toEqual(['1001\n1002\n', '1003\n1004\n', '1005\n']);
});

test('a file stays open across checkpoints until it is old enough, or nothing follows', async () => {
  const now = vi.spyOn(Date, 'now');
  const { writer, checkpoint } = await open({ roll: { every: '1m' } });
  const counts = [];
  for (const second of [0, 30, 60, 70]) {
    now.mockReturnValue(2e12 + second * 1000);
    await writer.write(second, NaN);
    await checkpoint();
    counts.push(files().length);
  }
  now.mockRestore();
  await checkpoint(true);
  expect([counts, files().map(([, text]) => text)]).toEqual([
    [0, 0, 1, 1],
    ['0\n30\n60\n', '70\n'],
  ]);
});

test.each<[unknown, string]>([
  ['../../etc', 'v=..%2F..%2Fetc'],
  ['..', 'v=.%2E'],
  ['a\\b\0\n:%=', 'v=a%5Cb%00%0A%3A%25%3D'],
  ['São Paulo', 'v=São Paulo'],
  ['', 'v=__HIVE_DEFAULT_PARTITION__'],
  [null, 'v=__HIVE_DEFAULT_PARTITION__'],
  [2n ** 64n, 'v=18446744073709551616'],
  [Decimal.parse('1.50'), 'v=1.50'],
  [new Date(0), 'v=1970-01-01T00%3A00%3A00.000Z'],
])('the value %o is one safe folder', async (v, name) => {
  const { writer, checkpoint } = await open({ partitionBy: 'v' });
  await writer.write({ v }, NaN);
  await checkpoint();
  expect(files().map(([partition]) => partition)).toEqual([name]);
});

test('a value that cannot name a folder is the fault of its record alone', async () => {
  const { writer, checkpoint } = await open({ partitionBy: '_id' });
  expect(() => writer.write({ _id: 'é'.repeat(130) }, NaN)).toThrow('too long');
  expect(() => writer.write({ _id: {} }, NaN)).toThrow('needs a string');
  await writer.write({ _id: 1 }, NaN);
  await checkpoint();
  expect(files()).toEqual([['%5Fid=1', '{"_id":1}\n']]);
});

test.each([
  ['hour', 'Europe/Berlin', '2026-03-29T00:59:59Z', 'day=2026-03-29/hour=01'],
  ['hour', 'Europe/Berlin', '2026-03-29T01:00:00Z', 'day=2026-03-29/hour=03'],
  ['day', 'Asia/Kathmandu', '2026-01-15T18:15:00Z', 'day=2026-01-16'],
  ['month', 'America/St_Johns', '2026-02-01T03:29:59Z', 'month=2026-01'],
  ['year', 'UTC', '1969-12-31T23:59:59.999Z', 'year=1969'],
] as const)('partitions by the %s in %s at %s', async (unit, timeZone, time, name) => {
  const { writer, checkpoint } = await open({
    partitionBy: [
      { name: 'odd', value: (n) => n % 2 },
      { unit, timeZone },
    ],
  });
  await writer.write(7, Date.parse(time));
  expect(() => writer.write(7, NaN)).toThrow('Call assignTimestamps');
  await checkpoint();
  expect(files()).toEqual([[`odd=1/${name}`, '7\n']]);
});

test('with too many partitions open, the one that has waited longest ends', async () => {
  const { writer, checkpoint, warn } = await open({ partitionBy: { name: 'n', value: String }, maxOpenFiles: 2 });
  for (const n of [1, 2, 1, 3, 1, 2]) await writer.write(n, NaN);
  await checkpoint();
  expect(files()).toEqual([
    ['n=1', '1\n1\n1\n'],
    ['n=2', '2\n'],
    ['n=2', '2\n'],
    ['n=3', '3\n'],
  ]);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('maxOpenFiles'));
});

test('a part never has two names, so one that is taken away after a crash does not appear again', async () => {
  const { writer, checkpoint } = await open({});
  await writer.write(1, NaN);
  vi.mocked(linkSync).mockClear();
  await checkpoint();
  expect([files(), vi.mocked(linkSync).mock.calls]).toEqual([[['.', '1\n']], []]);
});

const publish = (hidden: string, target: string) =>
  reveal({ hidden, target, bytes: statSync(hidden).size, isContested: true });

test('a crash between giving one file its name and taking the hidden one away is harmless', async () => {
  const hidden = save('.hidden', 'a');
  linkSync(hidden, join(folder, 'target'));
  await publish(hidden, join(folder, 'target'));
  expect(readdirSync(folder)).toEqual(['target']);
});

test('overwrites nothing on a file system without links either', async () => {
  const [hidden, taken] = [save('.hidden', 'new'), save('taken', 'old')];
  const refuse = () => {
    throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  };
  vi.mocked(linkSync).mockImplementationOnce(refuse).mockImplementationOnce(refuse);
  await expect(publish(hidden, taken)).rejects.toThrow('is in the way');
  await publish(hidden, join(folder, 'vacant'));
  expect(files().map(([, text]) => text)).toEqual(['old', 'new']);
});

test.each<[object, string]>([
  [{ roll: { evry: '1m' } }, "not 'evry'"],
  [{ oneFile: true, partitionBy: 'a' }, 'cannot have both oneFile and partitionBy'],
  [{ partitionBy: { unit: 'day' } }, 'needs a timeZone'],
  [{ partitionBy: { unit: 'day', timeZone: 'Mars' } }, "not 'Mars'"],
  [{ partitionBy: () => 'a' }, '{ name, value }'],
  [{ compression: 'zip' }, "not 'zip'"],
])('refuses the options %o', (options, message) => {
  expect(() => fileSink({ path: 'x', format: json(), ...options })).toThrow(message);
});
