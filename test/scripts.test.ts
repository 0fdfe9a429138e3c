import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cliFile, runCli, tempFolder } from './test-support/cli.ts';

const ENGINE = new URL('../dist/index.js', import.meta.url).href;
const script = (from: string, body: string) =>
  `import { createEnvironment, tumbling } from '${from}';\nconst env = createEnvironment({ parallelism: 3 });\n${body}`;

describe('on worker threads', () => {
  const runJob = async (body: string) => {
    const cwd = tempFolder({ 'job.ts': script('millrace', body) });
    return { cwd, ...(await runCli(['run', 'job.ts', '--', '--word', 'hello'], { cwd })) };
  };

  test('top-level output, set-up and the code after the last execution happen once', async () => {
    const { stdout, code, cwd } = await runJob(`
      import { appendFileSync } from 'node:fs';
      console.log('before');
      const secret = await env.once(() => (appendFileSync('log', 'set-up;'), new Map([['n', Math.random()]])));
      env.fromCollection([secret.get('n')]).broadcast().map((n) => n === secret.get('n')).print();
      const first = await env.execute('first');
      console.log('between');
      env.fromCollection([0]).map(() => first.name + ' ' + env.parameters.string('word')).print();
      await env.execute('second');
      appendFileSync('log', 'after;');
      console.log('after');`);
    expect(stdout).toBe('before\ntrue\ntrue\ntrue\nbetween\nfirst hello\nafter\n');
    expect(readFileSync(join(cwd, 'log'), 'utf8')).toBe('set-up;after;');
    expect(code).toBe(0);
  });

  test('all that was printed has left when execute() returns', async () => {
    const cwd = tempFolder({
      'job.ts': script(
        'millrace',
        `env.fromSequence(1, 14_000, { perSecond: 100_000 }).map((n) => String(n).padEnd(9)).print();
        await env.execute();
        process.exit(0);`,
      ),
    });
    const slowReader = `"${process.execPath}" "${cliFile}" run job.ts | (sleep 1.5; wc -l)`;
    expect(spawnSync('sh', ['-c', slowReader], { cwd, encoding: 'utf8' }).stdout.trim()).toBe('14000');
  });

  test('a script can catch a failed execution and start another', async () => {
    const { stdout } = await runJob(`
      env.fromCollection([null]).map((r) => r.x).print();
      const name = await env.execute().catch((error) => error.failure.name);
      env.fromCollection([0]).map(() => name).print();
      await env.execute();`);
    expect(stdout).toBe('TypeError\n');
  });

  test('steps that differ between threads are refused', async () => {
    const { stderr, code } = await runJob(`
      import { isMainThread } from 'node:worker_threads';
      const numbers = env.fromSequence(1, 3);
      (isMainThread ? numbers : numbers.map((n) => n)).print();
      await env.execute();`);
    expect(stderr).toContain('belongs in await env.once(fn)');
    expect(code).toBe(1);
  });
});

describe('as a plain script', () => {
  const runScript = (body: string) =>
    spawnSync(process.execPath, ['job.mjs'], {
      cwd: tempFolder({ 'job.mjs': script(ENGINE, body) }),
      encoding: 'utf8',
    });

  test('every subtask runs on the calling thread, and the process then ends', () => {
    const { stdout, status } = runScript(`
      let seen = 0;
      env.fromSequence(1, 9).keyBy((n) => n).filter(() => ++seen === 9).map(() => 'ninth').print();
      await env.execute();
      console.log(seen);`);
    expect({ stdout, status }).toEqual({ stdout: 'ninth\n9\n', status: 0 });
  });

  test('late records give exit code 3 and the bound that would have kept them', () => {
    const { stderr, status } = runScript(`
      env.fromCollection([61_000, 1000]).assignTimestamps((t) => t, { outOfOrderness: 0 })
        .window(tumbling('1s')).reduce((t) => t).print();
      await env.execute();`);
    expect(stderr).toContain("Dropped 1 record as late. { outOfOrderness: '1m' } would have kept them all.");
    expect(status).toBe(3);
  });

  test('a forgotten execute() is an error', () => {
    const { stderr, status } = runScript('env.fromSequence(1, 3).print();');
    expect(stderr).toContain('await env.execute()');
    expect(status).toBe(1);
  });
});
