import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { endlessJob, jobSource } from './test-support/server-jobs.ts';
import { startTestServer, waitFor, type TestServer } from './test-support/server.ts';

let server: TestServer;
let bystander: string;
beforeAll(async () => {
  server = await startTestServer({ env: { NODE_OPTIONS: '--max-old-space-size=128' } });
  bystander = await server.submit({ source: endlessJob });
  await waitFor(() => server.stdout(bystander), Boolean);
});
afterAll(() => server.stop());

const inMap = (body: string, options = '') =>
  jobSource(`env.fromCollection([7]).map((n) => { ${body} }).print();`, options);
const hoard = 'const all = []; for (;;) all.push(new Array(100_000).fill(all.length));';
const spin = "(process.getBuiltinModule('fs')).writeSync(1, 'spinning'); for (;;);";

/** Newest first. */
async function failuresOf(source: string) {
  const jobId = await server.submit({ source });
  expect(await server.waitForEnd(jobId)).toBe('FAILED');
  expect(await server.status(bystander)).toBe('RUNNING');
  return (await server.exceptions(jobId)).exceptionHistory.entries;
}

test("a function that throws gives the user's line, the task and the record", async () => {
  const failures = await failuresOf(inMap("throw new RangeError('too big');"));
  const expected = {
    exceptionName: 'RangeError',
    stacktrace: expect.stringMatching(/too big[^]*job\.ts:3:/),
    taskName: expect.stringMatching(/map.*\(1\/1\)$/),
    failure: { message: 'too big', record: '7', location: { file: 'job.ts', line: 3 } },
  };
  expect(failures).toMatchObject([expected, expected, expected]);
  expect(failures.map(({ failure }) => failure.tries)).toEqual([3, undefined, undefined]);
});

test('a job that is killed again and again ends alone, once its restarts are used up', async () => {
  const restart = "{ restart: { strategy: 'fixed-delay', attempts: 2, delay: 0 } }";
  const failures = await failuresOf(inMap("process.kill(process.pid, 'SIGKILL');", restart));
  expect(failures.map(({ stacktrace }) => stacktrace)).toEqual(Array(3).fill(expect.stringContaining('SIGKILL')));
});

test.each([
  ['throws before it executes', jobSource("throw new Error('early');"), /early/],
  ['never executes', 'export {};', /execute/],
  ['reads a missing file', jobSource("env.readTextFile('absent.txt').print();"), /absent\.txt/],
  ['exits in a function', inMap('process.exit(4);'), /process\.exit\(4\)/],
  ['exits in its script', jobSource('process.exit(5);'), /process\.exit\(5\)/],
  ['runs out of memory in a function', inMap(hoard), /memory/],
  ['runs out of memory in its script', jobSource(hoard), /memory/],
])('a job that %s ends alone, with its cause', async (_, source, cause) => {
  expect((await failuresOf(source))[0].stacktrace).toMatch(cause);
});

test.each([
  ['a function', inMap(spin)],
  ['its script', jobSource(spin)],
])('a job that loops forever in %s can be cancelled', async (_, source) => {
  const jobId = await server.submit({ source });
  await waitFor(() => server.stdout(jobId), Boolean);
  await server.cancel(jobId);
  expect(await server.waitForEnd(jobId)).toBe('CANCELED');
});

test('a job can be cancelled as it starts', async () => {
  const jobId = await server.submit({ source: endlessJob });
  await server.cancel(jobId);
  expect(await server.waitForEnd(jobId)).toBe('CANCELED');
});

test('DELETE /cluster ends the server and its jobs', async () => {
  const doomed = await startTestServer();
  onTestFinished(doomed.stop);
  const jobId = await doomed.submit({ source: `console.log(process.pid);${endlessJob}` });
  const pid = parseInt(await waitFor(() => doomed.stdout(jobId), Boolean));
  await doomed.shutdown();
  expect(await doomed.exited).toEqual([0, null]);
  expect(() => process.kill(pid, 0)).toThrow('ESRCH');
});
