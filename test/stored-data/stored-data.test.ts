// What earlier versions have stored, this one must open. If a test here fails, mend the reader, never the fixture.

import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readSavepoint } from '../../src/index.ts';
import { damaged } from '../fuzz/test-support/damage.ts';
import { runCli, tempFolder } from '../test-support/cli.ts';
import { startTestServer } from '../test-support/server.ts';
import { fixturesDir, jobFile, outputOf, sqlFile } from './test-support/fixtures.ts';

describe.each(readdirSync(fixturesDir))('the fixtures %s', (set) => {
  const expected = JSON.parse(readFileSync(join(fixturesDir, set, 'expected.json'), 'utf8'));

  function copyOf(name: string) {
    const copy = join(tempFolder(), name);
    cpSync(join(fixturesDir, set, name), copy, { recursive: true });
    return copy;
  }

  test.each([
    ['checkpoints', 'job', ['run', jobFile, '--parallelism', '3', '--checkpoint-dir']],
    ['savepoint', 'job', ['run', jobFile, '--state-backend', 'disk', '--from-savepoint']],
    ['sql-checkpoints', 'sql', ['sql', '-f', sqlFile, '--checkpoint-dir']],
  ])('a job goes on from %s', async (name, kind, args) => {
    const { code, stdout, stderr } = await runCli([...args, copyOf(name)]);
    expect(code, stderr).toBe(0);
    const { numbers, results } = outputOf(stdout);
    expect(results).toEqual(expected[kind]);
    expect(numbers[0]).toBeGreaterThan(50);
    expect(numbers).toEqual(Array.from({ length: 301 - numbers[0] }, (_, i) => numbers[0] + i));
  });

  test('a server resumes the job in its data folder, and has its history and its catalog', async () => {
    const server = await startTestServer({ dataDir: copyOf('server') });
    onTestFinished(server.stop);
    const ids = Object.fromEntries((await server.jobs()).jobs.map(({ name, jid }) => [name, jid]));
    expect(await server.waitForEnd(ids.job)).toBe('FINISHED');
    const { numbers, results } = outputOf(await server.stdout(ids.job));
    expect(results).toEqual(expected.job);
    expect([new Set(numbers).size, numbers.filter((n) => n === 1)]).toEqual([300, [1]]);

    expect(await server.status(ids.sql)).toBe('CANCELED');
    expect((await server.checkpoints(ids.sql)).counts.completed).toBeGreaterThan(0);
    const { lines } = await server.run({ sql: 'SELECT n FROM numbers LIMIT 1' });
    expect(lines.map((line) => JSON.parse(line).row)).toEqual([{ n: 1 }]);
  });

  test('a data folder of a later version is refused, and left as it is', async () => {
    const dataDir = copyOf('server');
    writeFileSync(join(dataDir, 'format'), '1000\n');
    const before = readdirSync(dataDir, { recursive: true });
    const { code, stderr } = await runCli(['start', '--port', '0', '--data-dir', dataDir]);
    expect([code, stderr]).toEqual([1, expect.stringContaining('names the format version 1000')]);
    expect(readdirSync(dataDir, { recursive: true })).toEqual(before);
  });

  test('a savepoint with any damage gives the same state, or an error that names the file', async () => {
    const savepoint = copyOf('savepoint');
    async function read() {
      const rows = [];
      for await (const row of (await readSavepoint(savepoint)).keyed('process', 'first')) rows.push(row);
      return rows;
    }
    const whole = await read();
    expect(whole).toHaveLength(3);
    const files = readdirSync(savepoint, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => join(parentPath, name));
    const damages = files.map((file) => fc.tuple(fc.constant(file), damaged([readFileSync(file)])));
    await fc.assert(
      fc.asyncProperty(fc.oneof(...damages), async ([file, bytes]) => {
        const original = readFileSync(file);
        writeFileSync(file, bytes);
        const outcome = await read().catch((error) => error);
        writeFileSync(file, original);
        if (outcome instanceof Error)
          expect([outcome.name, outcome.message]).toEqual(['UsageError', expect.stringContaining(file)]);
        else expect(outcome).toEqual(whole);
      }),
    );
  });
});
