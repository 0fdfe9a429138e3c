import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, runCli, startCli, tempFolder } from './test-support/cli.ts';
import { matching, readEveryRoute } from './test-support/every-route.ts';
import { startTestServer, waitFor } from './test-support/server.ts';

const env = { DB_PASSWORD: 'zebra/ü "quagga"&okapi', API_KEY: 'tapir-4711-lemur', LATE_KEY: 'ibis+heron=stork' };
const ANY_PART = /zebra|quagga|okapi|tapir|lemur|heron|stork/;

const jobOf = (body: string) => `import { createEnvironment, discard, secret } from 'millrace';
  import fs from 'node:fs';
  const env = createEnvironment();
  const password = secret('DB_PASSWORD');
  ${body}`;

/** Puts its secrets everywhere but in its state. It fails when the file `fail` appears. */
const carelessJob = jobOf(`
  const key = env.parameters.string('key');
  console.log('top', password, process.argv.slice(2));
  const url = 'postgres://app:' + encodeURIComponent(password) + '@db';
  env.fromSource({
      name: url, identity: url, bounded: false, splits: () => [0], describe: () => url, locate: () => ({ path: url }),
      async *read() { for (;;) { await new Promise((done) => setTimeout(done, 50)); yield [1, 2]; } },
    })
    .map((n) => ({ n, password, id: key, [key]: 'x'.repeat(900), late: secret('LATE_KEY').repeat(9) })).name('log in with ' + password)
    .map((record) => { if (record.n === 2) throw new Error('Cannot reach ' + url); return record; }).skipFailingRecords()
    .filter((record) => { if (fs.existsSync('fail')) throw new Error('Refused ' + url + ' ' + key); return true; })
    .print();
  await env.execute('Job of ' + key);`);

function filesUnder(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  return Object.fromEntries(paths.map((path) => [path, `${path}\n${readFileSync(path, 'latin1')}`]));
}

test('under a server, no reply and no file of the data folder has a secret', async () => {
  const cwd = tempFolder();
  const server = await startTestServer({ env });
  onTestFinished(() => server.stop());
  const jobId = await server.submit({ source: carelessJob, args: ['--key=@env:API_KEY'], cwd });
  await waitFor(
    () => server.stdout(jobId),
    (printed) => printed.includes('[hidden LATE_KEY]'),
  );
  await server.savepoint(jobId);
  await server.checkpoint(jobId);

  const running = await readEveryRoute(server.url, jobId);
  expect(matching(running, ANY_PART)).toEqual([]);
  expect(matching(running, /\[hidden DB_PASSWORD\]/)).toEqual(
    expect.arrayContaining(
      ['', '/plan', '/stdout', '/dropped', '/edges/:edgeId/records'].map((path) => `GET /jobs/:jobId${path}`),
    ),
  );

  writeFileSync(join(cwd, 'fail'), '');
  await waitFor(
    () => server.exceptions(jobId),
    ({ exceptionHistory }) => exceptionHistory.entries.length,
  );
  await server.cancel(jobId).catch(() => {});
  await server.waitForEnd(jobId);
  const ended = await readEveryRoute(server.url, jobId);
  expect(ended['GET /jobs/:jobId/exceptions']).toContain(
    'Refused postgres://app:[hidden DB_PASSWORD]@db [hidden API_KEY]',
  );
  expect(matching(ended, ANY_PART)).toEqual([]);

  await server.kill('SIGTERM');
  const files = filesUnder(server.dataDir);
  expect(matching(files, /\[hidden DB_PASSWORD\]/).join()).toMatch(/chk-.*dropped|dropped.*chk-/);
  expect(matching(files, ANY_PART)).toEqual([]);
});

test('a look at state shows no secret, in a key or a value', async () => {
  const server = await startTestServer({ env });
  onTestFinished(() => server.stop());
  const source = jobOf(`env.fromSequence(1, Infinity, { perSecond: 50 }).map(() => ({ id: password })).keyBy('id')
    .reduce((first) => first).uid('first').print(); await env.execute();`);
  const jobId = await server.submit({ source });
  await waitFor(() => server.stdout(jobId), Boolean);
  for (const path of ['keys', `state/first?key=${encodeURIComponent(JSON.stringify(env.DB_PASSWORD))}`]) {
    const reply = await server.text(`/jobs/${jobId}/${path}`);
    expect(reply).toContain('[hidden DB_PASSWORD]');
    expect(reply).not.toMatch(ANY_PART);
  }
});

test('a job gets the value, and prints its name, in whatever pieces and by whatever way', async () => {
  const job = jobOf(`
    const pause = () => new Promise((done) => setTimeout(done, 1));
    async function stutter(stream, text) {
      for (const byte of Buffer.from(text)) { stream.write(Uint8Array.of(byte)); await pause(); }
    }
    await env.once(() => stutter(process.stdout, 'main ' + password + ' zeb\\n'));
    env.fromCollection([1]).mapAsync(async () => {
      // These come first, since they would overtake what a worker's stream hands to the main thread.
      fs.writeSync(2, 'sync ' + password + '\\n');
      await new Promise((done) => fs.write(2, Buffer.from('async ' + password + '\\n'), done));
      await stutter(process.stderr, 'worker ' + encodeURIComponent(secret('LATE_KEY')) + '\\n');
      fs.writeFileSync('got', password + process.argv[2]);
      return 1;
    }, { timeout: '50s' }).sinkTo(discard());
    await env.execute();
    process.stdout.write('ends in ze');`);
  const cwd = tempFolder({ 'job.ts': job });
  const { code, stdout, stderr } = await runCli(['run', 'job.ts', '--', '@env:API_KEY'], { cwd, env });
  expect({ code, stdout }).toEqual({ code: 0, stdout: 'main [hidden DB_PASSWORD] zeb\nends in ze' });
  for (const line of ['worker [hidden LATE_KEY]\n', 'sync [hidden DB_PASSWORD]\n', 'async [hidden DB_PASSWORD]\n'])
    expect(stderr).toContain(line);
  expect(readFileSync(join(cwd, 'got'), 'utf8')).toBe(env.DB_PASSWORD + env.API_KEY);
});

test('under run, neither a failure nor the checkpoint folder has a secret', async () => {
  const cwd = tempFolder({ 'job.ts': carelessJob });
  const run = startCli(
    ['run', 'job.ts', '--checkpoint-dir', 'state', '--checkpoint-interval', '100ms', '--', '--key', '@env:API_KEY'],
    { cwd, env },
  );
  await eventually(() => expect(readdirSync(join(cwd, 'state')).join()).toMatch(/chk-/));
  writeFileSync(join(cwd, 'fail'), '');
  await run.waitFor('stderr', /Refused postgres:\/\/app:\[hidden DB_PASSWORD\]@db/);
  run.child.kill();
  const { stdout, stderr } = await run.result;
  expect(matching({ stdout, stderr, ...filesUnder(cwd) }, ANY_PART)).toEqual([]);
});

test('a job goes on from its checkpoint after its password has changed', async () => {
  const job = jobOf(`
    env.fromSource({ name: 'db', identity: 'db:' + password, bounded: true, splits: () => [0], async *read() { yield [1]; } }).print();
    await env.execute();`);
  const cwd = tempFolder({ 'job.ts': job });
  const args = ['run', 'job.ts', '--checkpoint-dir', 'state', '--', '@env:DB_PASSWORD'];
  expect(await runCli(args, { cwd, env })).toMatchObject({ code: 0, stdout: '1\n' });
  expect(await runCli(args, { cwd, env: { DB_PASSWORD: 'another one' } })).toMatchObject({ code: 0, stdout: '' });
});

test.each([
  ['code', [], 'DB_PASSWORD'],
  ['an argument', ['--', '--key=@env:API_KEY'], 'API_KEY'],
])('a missing secret in %s fails the job by name', async (_, args, name) => {
  const { code, stderr } = await runCli(['run', 'job.ts', ...args], { cwd: tempFolder({ 'job.ts': jobOf('') }) });
  expect(code).toBe(1);
  expect(stderr).toContain(`The secret ${name} is not set`);
});

test("a job's environment has no token", async () => {
  const job = jobOf('env.fromCollection(Object.values(process.env)).print(); await env.execute();');
  const tokens = { MILLRACE_TOKEN: 'token-0123456789abcdef', MILLRACE_READ_TOKEN: 'read-token-0123456789abcdef' };
  const { stdout } = await runCli(['run', 'job.ts'], {
    cwd: tempFolder({ 'job.ts': job }),
    env: { ...env, ...tokens },
  });
  expect(stdout).toContain(env.API_KEY);
  expect(stdout).not.toContain('0123456789abcdef');
});
