import { expect, onTestFinished, test } from 'vitest';
import { eventually, isRunning, jobText, runCli, startCliServer, tempFolder } from './test-support/cli.ts';

const get = async (url: string): Promise<any> => (await fetch(url)).json();

test("submit hands over the job with its imports, arguments and the submitter's folder", async () => {
  const { url } = await startCliServer();
  const cwd = tempFolder({
    'words.txt': 'quiet\n',
    'shout.ts': 'export const shout = (text: string) => text.toUpperCase();',
    'job.ts': jobText(
      `import { shout } from './shout.ts';`,
      'env.readTextFile(process.argv[2]).map(shout).print();',
      'await env.execute();',
    ),
  });
  const flags = ['--server', url, '--name', 'Shouting', '--parallelism', '2'];
  const { code, stdout, stderr } = await runCli(['submit', 'job.ts', ...flags, '--', 'words.txt'], { cwd });
  const id = stdout.trim();
  expect({ code, stderr }).toEqual({ code: 0, stderr: `Dashboard: ${url}/#/jobs/${id}\n` });
  await eventually(async () =>
    expect(await get(`${url}/jobs/${id}`)).toMatchObject({
      name: 'Shouting',
      state: 'FINISHED',
      vertices: [{ parallelism: 2 }],
    }),
  );
  expect(await (await fetch(`${url}/jobs/${id}/stdout`)).text()).toBe('QUIET\n');
});

test('submit shows a syntax error and sends nothing', async () => {
  const { url } = await startCliServer();
  const result = await runCli(['submit', 'job.ts', '--server', url], { cwd: tempFolder({ 'job.ts': 'let a = ;' }) });
  expect(result).toEqual({ code: 1, stdout: '', stderr: 'job.ts:1:9\n  let a = ;\n          ^\nUnexpected ";"\n' });
  expect((await get(`${url}/jobs/overview`)).jobs).toEqual([]);
});

test('a job ends although a program that it started holds its output open', async () => {
  const { url } = await startCliServer();
  const job = jobText(
    `import { spawn } from 'node:child_process';`,
    'env.fromCollection([]).print();',
    'await env.execute();',
    `console.log(spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120_000)'], { stdio: 'inherit' }).pid);`,
  );
  const id = (
    await runCli(['submit', 'job.ts', '--server', url], { cwd: tempFolder({ 'job.ts': job }) })
  ).stdout.trim();
  const printed = async () => (await fetch(`${url}/jobs/${id}/stdout`)).text();
  await eventually(async () => expect(await printed()).toMatch(/^\d+\n$/));
  const pid = Number(await printed());
  onTestFinished(() => void process.kill(pid));
  await eventually(async () => expect(await get(`${url}/jobs/${id}/status`)).toEqual({ status: 'FINISHED' }));
});

test('shutdown stops the server, and then there is none to talk to', async () => {
  const server = await startCliServer();
  expect((await runCli(['shutdown', '--server', server.url])).code).toBe(0);
  expect((await server.result).code).toBe(0);

  const cwd = tempFolder({ 'job.ts': jobText() });
  for (const command of [['shutdown'], ['submit', 'job.ts']]) {
    const { code, stderr } = await runCli([...command, '--server', server.url], { cwd });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(/^No server is running at http.*\n$/) });
  }
});

test.each([[['start']], [['start', '--detach']], [['run', 'job.ts', '--ui']]])(
  '%j names a port that is in use',
  async (command) => {
    const { port } = new URL((await startCliServer()).url);
    const { code, stderr } = await runCli([...command, '--port', port]);
    expect({ code, stderr }).toEqual({
      code: 1,
      stderr: expect.stringMatching(new RegExp(`^.*${port}.* in use.*\n$`)),
    });
  },
);

test('start --demo runs the demonstration job until Ctrl-C', async () => {
  const server = await startCliServer(['--demo', '--slots', '6']);
  await eventually(async () =>
    expect((await get(`${server.url}/jobs/overview`)).jobs).toMatchObject([
      { name: 'Average sensor readings', state: 'RUNNING' },
    ]),
  );
  expect(await get(`${server.url}/overview`)).toMatchObject({ 'slots-total': 6 });
  server.child.kill('SIGINT');
  expect(await server.result).toMatchObject({ code: 0, stderr: '' });
});

test('start --detach returns once the server listens', async () => {
  const { code, stdout } = await runCli(['start', '--detach', '--port', '0']);
  const [, url, pid] = /at (\S+) as process (\d+)/.exec(stdout)!;
  onTestFinished(() => void (isRunning(Number(pid)) && process.kill(Number(pid))));
  expect(code).toBe(0);
  expect((await fetch(`${url}/overview`)).status).toBe(200);
  expect((await runCli(['shutdown', '--server', url])).code).toBe(0);
  await eventually(() => expect(isRunning(Number(pid))).toBe(false));
});

test('a job sent as text fails with the name that stands for it', async () => {
  const { url } = await startCliServer();
  const body = JSON.stringify({ source: jobText(`throw new Error('here');`) });
  const reply = await fetch(`${url}/jobs`, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
  const { jobid } = await reply.json();
  await eventually(async () => {
    const { entries } = (await get(`${url}/jobs/${jobid}/exceptions`)).exceptionHistory;
    expect(entries[0].stacktrace).toMatch(/[ (]job\.ts:3:7/);
  });
});
