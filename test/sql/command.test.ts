import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, startCli, startCliServer, tempFolder } from '../test-support/cli.ts';
import { jsonLines } from '../test-support/job-output.ts';

const ENDLESS = `CREATE TABLE ticks (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '200');`;
const table = (name: string, columns: string, path: string) =>
  `CREATE TABLE ${name} (${columns}) WITH ('connector' = 'filesystem', 'path' = '${path}', 'format' = 'csv');`;

test('a script on standard input sees what its earlier statements wrote, and stops at its first fault', async () => {
  const cli = startCli(['sql'], { cwd: tempFolder({ 'in.csv': 'word,n\na,1\na,2\n' }) });
  cli.child.stdin.end(`SET 'execution.runtime-mode' = 'batch'; ${table('totals', 'word STRING, n BIGINT', 'out')}
    INSERT INTO totals SELECT word, SUM(n) FROM 'in.csv' GROUP BY word; SELECT * FROM totals;
    SELECT wrod FROM totals; SHOW TABLES`);
  const { code, stdout, stderr } = await cli.result;
  expect([code, stdout]).toEqual([1, 'word | n\n-----+--\na    | 3\n(1 row)\n']);
  expect(stderr).toMatch(/^Line 3, column 12: .*Did you mean word\?/);
});

test('in batch mode no row is late', async () => {
  const script = `SET 'execution.runtime-mode' = 'batch'; ${table('t', 'ts TIMESTAMP(3), WATERMARK FOR ts AS ts', 't.csv')}
    SELECT COUNT(*) AS n FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end`;
  const cwd = tempFolder({ 'q.sql': script, 't.csv': '2020-01-09 00:00:00\n2020-01-01 00:00:00\n' });
  const { code, stdout } = await runCli(['sql', '-f', 'q.sql', '--output', 'jsonl'], { cwd });
  expect([code, stdout]).toEqual([0, '{"op":"+I","row":{"n":1}}\n'.repeat(2)]);
});

test('late rows give exit code 3, and the interval that keeps them', async () => {
  const script = (
    seconds: string,
  ) => `${table('t', `ts TIMESTAMP(3), WATERMARK FOR ts AS ts - INTERVAL '${seconds}' SECOND`, 't.csv')}
    SELECT ts FROM t ORDER BY ts; SELECT COUNT(*) FROM TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' SECOND) GROUP BY window_start, window_end`;
  const cwd = tempFolder({ 'q.sql': script('0'), 't.csv': '2020-01-01 00:05:00\n2020-01-01 00:00:00.999\n' });
  const { code, stderr } = await runCli(['sql', '-f', 'q.sql'], { cwd });
  expect(code).toBe(3);
  writeFileSync(join(cwd, 'q.sql'), script(/INTERVAL '(\d+)' SECOND behind/.exec(stderr)![1]));
  expect(await runCli(['sql', '-f', 'q.sql'], { cwd })).toMatchObject({ code: 0, stderr: '' });
});

test('with a folder from SET, statements that end run each time that they are given', async () => {
  const step = 'INSERT INTO t VALUES (1); SELECT COUNT(*) AS n FROM t;';
  const cwd = tempFolder({
    'q.sql': `SET 'state.checkpoints.dir' = 'state'; ${table('t', 'n INT', 'out')} ${step} ${step}`,
  });
  expect((await runCli(['sql', '-f', 'q.sql'], { cwd })).stdout).toBe('n\n-\n1\n(1 row)\nn\n-\n2\n(1 row)\n');
});

test('with a folder from SET, an edited INSERT is told how to go on from its old state', async () => {
  const cwd = tempFolder();
  const begin = (statements: string) => {
    const prints = ['a', 'b'].map((name) => `CREATE TABLE ${name} (n BIGINT) WITH ('connector' = 'print');`).join('');
    const script = `SET 'execution.checkpointing.dir' = 'state'; ${ENDLESS} ${prints} ${statements}`;
    writeFileSync(join(cwd, 'q.sql'), script);
    return startCli(['sql', '-f', 'q.sql'], { cwd });
  };
  const printed = async (statements: string) => {
    const cli = begin(statements);
    await cli.waitFor('stdout', /\+U/);
    cli.child.kill('SIGINT');
    return (await cli.result).stdout;
  };
  const counting = 'INSERT INTO a SELECT COUNT(*) FROM ticks';
  expect(await printed(counting)).toMatch(/^\+I/);
  const takeOver = async (statements: string) => {
    const { code, stderr } = await begin(statements).result;
    expect(code).toBe(1);
    const [, old, name] = /(\S+) has the checkpoints[^]*rename that folder to (\S+)/.exec(stderr)!;
    renameSync(old, join(cwd, 'state', name));
  };
  const [edited, other] = [`${counting} AS t`, 'INSERT INTO a SELECT MAX(n) FROM ticks'];
  expect(await printed(counting)).toMatch(/^-U/);
  await takeOver(edited);
  expect(await printed(edited)).toMatch(/^-U/);
  await takeOver(other);
  expect(await begin(other).result).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not fit this job'),
  });
});

test('a query that is added to a script moves no checkpoints, and its table is whole each time', async () => {
  const [insert, count] = ['INSERT INTO t VALUES (1);', 'SELECT COUNT(*) AS n FROM t;'];
  const cwd = tempFolder();
  const run = async (statements: string) => {
    writeFileSync(join(cwd, 'q.sql'), table('t', 'n INT', 'out') + statements);
    return (await runCli(['sql', '-f', 'q.sql', '--checkpoint-dir', 'state'], { cwd })).stdout;
  };
  const one = 'n\n-\n1\n(1 row)\n';
  expect(await run(insert + count)).toBe(one);
  expect(await run(count + insert + count)).toBe(one + one);
});

test('DESCRIBE shows what is inferred for a file, and a first row of values is not lost as a header', async () => {
  const cwd = tempFolder({
    'years.csv': 'land,2020,2021\na,1,2.5\n',
    'bare.csv': 'a,2020-01-01,7\nb,2020-01-02,8\n',
    'q.sql': "DESCRIBE 'years.csv'; SELECT * FROM 'bare.csv'",
  });
  const { code, stdout, stderr } = await runCli(['sql', '-f', 'q.sql', '--output', 'jsonl'], { cwd });
  expect(jsonLines(stdout).map(({ row }) => `${row.name} ${row.type}`)).toEqual([
    'land STRING',
    '2020 BIGINT',
    '2021 DOUBLE',
  ]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/first row of .*bare.csv holds values/)]);
});

test('CREATE FUNCTION loads a TypeScript file, and names what is wrong with one', async () => {
  const cwd = tempFolder({
    'f.ts': `import { scalarFunction } from 'millrace/sql';
      export const twice = scalarFunction({ parameters: ['INT'], returns: 'INT', evaluate: (n: number) => n * 2 });`,
    'q.sql': "CREATE FUNCTION twice AS './f.ts#twice'; SELECT twice(21) AS n;\nCREATE FUNCTION g AS './f.ts#thrice'",
  });
  const { code, stdout } = await runCli(['sql', '-f', 'q.sql', '--json', '-p', '2'], { cwd });
  expect(code).toBe(1);
  expect(jsonLines(stdout)).toEqual([
    { op: '+I', row: { n: 42 } },
    { error: { message: expect.stringMatching(/export thrice of .*f.ts does not exist/), line: 2, column: 19 } },
  ]);
});

test('a stopped query goes on from its checkpoint, which holds its plan', async () => {
  const cwd = tempFolder({ 'q.sql': `${ENDLESS} SELECT COUNT(*) AS n FROM ticks` });
  const countsOfRun = async () => {
    const cli = startCli(['sql', '-f', 'q.sql', '--output', 'jsonl', '--checkpoint-dir', 'state'], { cwd });
    await cli.waitFor('stdout', /\+U/);
    cli.child.kill('SIGINT');
    expect((await cli.result).code).toBe(130);
    return jsonLines(cli.output.stdout);
  };
  const [first, second] = [await countsOfRun(), await countsOfRun()];
  expect(second[0].op).toBe('-U');
  expect(first.map(({ row }) => row.n)).toContain(second[0].row.n);
  const manifest = readdirSync(join(cwd, 'state/query-1')).find((name) => /^chk-\d+\.json$/.test(name))!;
  expect(readFileSync(join(cwd, 'state/query-1', manifest), 'utf8')).toMatch(/"kept":\s*\{\s*"\w{32}"/);
});

test('an INSERT that never ends goes on beside the statements after it', async () => {
  const script = `${ENDLESS} CREATE TABLE void WITH ('connector' = 'blackhole') AS SELECT * FROM ticks; SHOW JOBS; STOP JOB '1'`;
  const { code, stdout } = await runCli(['sql', '-f', 'q.sql', '--output', 'jsonl'], {
    cwd: tempFolder({ 'q.sql': script }),
  });
  expect([code, jsonLines(stdout).map(({ row }) => row.status)]).toEqual([0, ['RUNNING', 'CANCELED']]);
});

test('with --server the jobs run there', async () => {
  const { url } = await startCliServer();
  const cwd = tempFolder();
  writeFileSync(join(cwd, 'q.sql'), `${table('t', 'n INT', 'out')} INSERT INTO t VALUES (7); SHOW JOBS`);
  const { code, stdout, stderr } = await runCli(['sql', '-f', 'q.sql', '--server', url], { cwd });
  expect(code, stderr).toBe(0);
  expect(stdout).toMatch(/insert-into_t \| FINISHED/);
  expect(readdirSync(join(cwd, 'out')).map((name) => readFileSync(join(cwd, 'out', name), 'utf8'))).toEqual(['7\n']);
});
