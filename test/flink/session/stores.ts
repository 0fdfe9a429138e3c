import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasEnded } from '../../../packages/flink-runner/src/index.ts';
import { DATABASES, useDatabase } from '../../services/test-support/databases.ts';
import { leftoversIn, numbersIn, type TestStore } from '../../services/test-support/file-stores.ts';
import { jobText, tempFolder } from '../../test-support/cli.ts';
import { type TestCluster, until } from '../test-support/cluster.ts';

const HALF = 1000;

export function testStores(flink: TestCluster, s3: () => TestStore) {
  const postgres = useDatabase(DATABASES[0]);

  test('PostgreSQL and S3 are read, and written exactly once through the death of a Node child', async () => {
    const [input, output] = [s3().newFolder(), s3().newFolder()];
    const numbers = Array.from({ length: 2 * HALF }, (_, at) => at + 1);
    await s3().put(`${input}/numbers`, numbers.slice(HALF).join('\n'));
    await postgres.sql(
      `CREATE TABLE given AS SELECT generate_series(1, ${HALF}) AS n`,
      'ALTER TABLE given ADD PRIMARY KEY (n)',
      'CREATE TABLE copied (n int)',
    );
    const cwd = tempFolder({
      'job.ts': jobText(
        `import { existsSync } from 'node:fs';`,
        `import { setTimeout } from 'node:timers/promises';`,
        `import { fileSink, text } from 'millrace';`,
        `import { postgresSink, postgresSource } from 'millrace/postgres';`,
        `const [url, input, output] = env.parameters.positional;`,
        `const going = async () => { while (!existsSync('go')) await setTimeout(20); };`,
        // A barrier that follows the end of input waits for the open calls.
        `const open = env.fromIterable(async function* () { await going(); }, { bounded: true, replayable: true });`,
        `const all = env.fromSource(postgresSource({ url, table: 'given' })).map(({ n }) => n).union(env.readTextFile(input).map(Number), open)`,
        `  .mapAsync(async (n) => { if (n % 100 === 0) await going(); return n; }, { timeout: '10m', ordered: false });`,
        `all.map((n) => ({ n })).sinkTo(postgresSink({ url, table: 'copied' }));`,
        `all.map(String).sinkTo(fileSink({ path: output, format: text() }));`,
        `await env.execute();`,
      ),
    });
    const args = ['job.ts', '-p', '2', '--checkpoint-interval', '200ms', '--', postgres.url, input, output];
    const jobId = await flink.submit(args, { cwd });
    const copied = () => postgres.numbers('SELECT n FROM copied ORDER BY n');
    await until(async () => expect(await copied()).not.toEqual([]));
    await flink.outlast(({ pid }) => process.kill(pid, 'SIGKILL'));
    writeFileSync(join(cwd, 'go'), '');

    expect((await flink.rest.waitFor(jobId, hasEnded)).state).toBe('FINISHED');
    expect(await copied()).toEqual(numbers);
    expect(await numbersIn(s3(), output)).toEqual(numbers);
    expect(await leftoversIn(s3(), output)).toEqual([]);
  });
}
