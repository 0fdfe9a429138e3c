import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { endless, openSession } from '../../../../test/sql-server/test-support/gateway.ts';
import { serverWith, until } from '../test-support/servers.ts';
import { tempDir } from '../test-support/temp-dir.ts';

/** It backtracks for longer than anyone will wait, when the constant is folded. */
const NEVER_COMPILED = `SELECT REGEXP('${'a'.repeat(60)}!', '^(a+)+$')`;

test('a statement that takes for ever to compile holds up nobody else, and can be cancelled', async () => {
  const { client } = await serverWith();
  const session = await openSession(client);
  const stuck = await session.start(NEVER_COMPILED);
  expect((await (await openSession(client)).run('SHOW TABLES')).rows).toEqual([]);
  expect(await stuck.page(0)).toMatchObject({ resultType: 'NOT_READY' });
  expect(await stuck.cancel()).toEqual({ status: 'CANCELED' });
  expect((await session.run('SHOW CATALOGS')).rows).toEqual([['default_catalog']]);
});

test('past its time, a script is refused', async () => {
  const { client } = await serverWith({ sqlLimits: { compileMs: 300 } });
  await expect(client.submit({ sql: NEVER_COMPILED })).rejects.toThrow('longer than the limit of 300');
});

test('so is one that is too long, or takes too much memory', async () => {
  const { client } = await serverWith({ sqlLimits: { compilerBytes: 2 ** 20 } });
  await expect(client.submit({ sql: ' '.repeat(4_000_001) })).rejects.toThrow('the limit is 4000000');
  await expect(client.submit({ sql: NEVER_COMPILED })).rejects.toThrow('It may use 1 MiB');
});

test('sessions, operations and queries are limited', async () => {
  const { client } = await serverWith({ sqlLimits: { sessions: 2, operations: 1, queries: 1 } });
  const [one, two] = [await openSession(client), await openSession(client)];
  await expect(openSession(client)).rejects.toMatchObject({ status: 429 });
  const spent = await one.start(endless('t', 1));
  await spent.rest();
  await (await one.start('TABLE t')).next();
  await expect(spent.status()).rejects.toMatchObject({ status: 404 });
  await expect(one.start('SHOW TABLES')).rejects.toMatchObject({ status: 429 });
  await expect(two.run('TABLE t')).rejects.toMatchObject({ status: 429 });
});

test('an idle session is closed, with its query', async () => {
  const idleMs = 654_321;
  const { client } = await serverWith({ sqlLimits: { idleMs } });
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const session = await openSession(client);
  await session.run(endless('t', 1));
  const { jobID } = await (await session.start('TABLE t')).next();
  const [goIdle] = timers.mock.calls.find(([, delay]) => delay === idleMs)!;
  goIdle();
  await until(async () => (await client.status(jobID!)) === 'CANCELED');
  await expect(session.run('SHOW TABLES')).rejects.toMatchObject({ status: 404 });
});

test('a catalog that cannot be read is left as it is', async () => {
  const dataDir = tempDir();
  const file = join(dataDir, 'catalog.json');
  for (const [text, message] of [
    ['{"version":', 'cannot be read'],
    ['{"version":2,"objects":[]}', 'has version 2'],
  ]) {
    writeFileSync(file, text);
    const { client, close } = await serverWith({ dataDir });
    await expect(client.submit({ sql: endless('t') })).rejects.toThrow(message);
    expect(readFileSync(file, 'utf8')).toBe(text);
    await close();
  }
});
