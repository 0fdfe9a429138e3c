import { describe, expect, test } from 'vitest';
import { eventually, isRunning, jobText, runCli, startCli, tempFolder } from './test-support/cli.ts';

const printOne = 'env.fromCollection([1]).print();';
const execute = 'await env.execute();';
const inMap = (body: string) => [`env.fromCollection([1]).map((n) => { ${body} }).print();`, execute];

async function failureOf(files: Record<string, string>, env?: Record<string, string>) {
  const { code, stderr } = await runCli(['run', 'job.ts'], { cwd: tempFolder(files), env });
  expect(code, stderr).toBe(1);
  return stderr;
}

describe('a failure gives its place, its line and its cause, briefly', () => {
  test.each([
    ['a syntax error', ['const é = ;'], '3:11', 'Unexpected ";"'],
    ['a missing import', [`import './gone.ts';`], '3:8', 'Could not resolve "./gone.ts"'],
    ['a wrong name', [`import { tumblin } from 'millrace'; tumblin(1);`], '3:10', 'millrace does not export "tumblin"'],
    ['a missing input', [`env.readTextFile('gone.txt').print();`, execute], '3:5', 'gone.txt'],
    ['a throw at the top level', [`throw new RangeError('early');`], '3:7', 'RangeError: early'],
    ['a throwing function', inMap(`throw new Error('bad record');`), '3:44', 'bad record'],
    ['a throw in a timer', [`setTimeout(() => { throw new Error('stray'); });`], '3:26', 'stray'],
    ['an unhandled rejection', [`Promise.reject(new Error('unheard'));`], '3:16', 'unheard'],
    ['process.exit', ['process.exit(7);'], '3:9', 'process.exit(7)'],
    [
      'a failure that the script only swallows',
      [inMap('null.x;')[0], 'await env.execute().catch(() => {});'],
      '3:43',
      'TypeError',
    ],
  ])('%s', async (_, lines, place, cause) => {
    const stderr = await failureOf({ 'job.ts': jobText(...lines) });
    const rows = stderr.trimEnd().split('\n');
    expect(rows.slice(0, 2)).toEqual([`job.ts:${place}`, `  ${lines[0]}`]);
    expect(rows[3]).toContain(cause);
    expect(rows.length).toBeLessThan(9);
    expect(stderr).not.toMatch(/chunk-|bundle\.mjs|node:/);
  });

  test("in the user's other file, past the frames of a package", async () => {
    const stderr = await failureOf({
      'node_modules/strict/index.js': `exports.check = () => { throw new Error('refused'); };`,
      'my lib #1/100% é.ts': `import { check } from 'strict';\nexport const parse = (): number => 1 + check();`,
      'job.ts': jobText(`import { parse } from './my lib #1/100% é.ts';`, ...inMap('return parse();')),
    });
    expect(stderr).toMatch(/^my lib #1\/100% é.ts:2:40\n {2}export const parse/);
    expect(stderr).toContain('job.ts:4:');
  });

  test('on the first line of a file that uses import.meta', async () => {
    const line = 'throw new Error(import.meta.url);';
    expect(await failureOf({ 'job.ts': line })).toContain(`job.ts:1:7\n  ${line}\n        ^\n`);
  });
});

describe('a failure with no place gives its cause', () => {
  const hoard = 'const all = []; for (;;) all.push(new Array(1e4).fill(1.5));';

  test('a SQL script in place of a job', async () => {
    const { stderr } = await runCli(['run', 'a.sql'], { cwd: tempFolder({ 'a.sql': 'SELECT 1' }) });
    expect(stderr).toBe('To run SQL, use: millrace sql -f a.sql\n');
  });

  test('a missing job file', async () => {
    expect(await failureOf({})).toBe('Cannot find the job file job.ts\n');
  });

  test.each([
    ['no execute()', [printOne], /env\.execute\(\)/],
    ['a promise that never settles', ['await new Promise(() => {});'], /never settles/],
    ['process.exit in a function', inMap('process.exit(0);'), /process\.exit/],
    ['no memory at the top level', [hoard], /ran out of memory/],
    ['no memory in a function', inMap(hoard), /out of memory/],
  ])('%s', async (_, lines, cause) => {
    const env = { NODE_OPTIONS: '--max-old-space-size=96' };
    expect(await failureOf({ 'job.ts': jobText(...lines) }, env)).toMatch(cause);
  });
});

describe.each([
  [
    'reads without end',
    [`env.fromSequence(1, Infinity, { perSecond: 20 }).map(() => 'pid ' + process.pid).print();`, execute],
  ],
  ['loops at the top level', [`writeSync(1, 'pid ' + process.pid + '\\n');`, 'for (;;);']],
  ['loops in a function', inMap(`writeSync(1, 'pid ' + process.pid + '\\n'); for (;;);`)],
])('a job that %s', (_, lines) => {
  test.each([
    ['SIGINT', 130],
    ['SIGKILL', null],
  ] as const)('ends when the command gets %s', async (signal, code) => {
    const cwd = tempFolder({ 'job.ts': jobText(`import { writeSync } from 'node:fs';`, ...lines) });
    const cli = startCli(['run', 'job.ts'], { cwd, env: { TMPDIR: cwd } });
    const pid = Number((await cli.waitFor('stdout', /pid (\d+)\n/))[1]);
    expect(isRunning(pid)).toBe(true);
    cli.child.kill(signal);
    await eventually(() => expect(isRunning(pid)).toBe(false));
    expect(await cli.result).toMatchObject({ code, stderr: '' });
  });
});
