import { expect, test } from 'vitest';
import { type } from '../../e2e/test-support/editor.ts';
import { expectAccessible, figure, jobStatus, region, vertex } from '../../e2e/test-support/fixtures.ts';
import { jobText, tempFolder } from '../test-support/cli.ts';
import { until, useFlink } from './test-support/cluster.ts';
import { javaJar, openDashboard, READ_TOKEN, see, startFront } from './test-support/front.ts';

const ENDLESS = jobText(
  `env.fromSequence(1, Infinity, { perSecond: 200 }).assignTimestamps(() => Date.now(), { outOfOrderness: '1s' })` +
    `.map((n) => ({ key: n % 3, n })).keyBy('key').sum('n').filter(() => false).print();`,
  `await env.execute('Our sums');`,
);
const FAULTY = jobText(
  `env.fromSequence(1, 3).map(function check() { throw new RangeError('Out of range'); }).print();`,
  `await env.execute('Our fault');`,
).replace('createEnvironment()', `createEnvironment({ restart: { strategy: 'none' } })`);

const flink = useFlink(() => ({ taskManagers: 1, slots: 4, settings: { 'taskmanager.log.path': 'log' } }));

/** Once it has got over the failure of its first attempt. */
async function startJavaJob() {
  const jobId = await flink.rest.submit(await javaJar());
  await until(async () => expect(await flink.rest.failureOf(jobId)).toBeDefined());
  await flink.nextCheckpoint(jobId);
  return jobId;
}

test('the dashboard shows and drives Java jobs and ours, and asks for nothing that Flink lacks', async () => {
  const { url, output, ask } = await startFront(flink.local.url);
  const [{ page, problems, look, link }] = await Promise.all([
    openDashboard(url),
    startJavaJob(),
    ask('POST /jobs', { body: { source: FAULTY } }),
  ]);
  const tabs = page.getByRole('navigation', { name: 'Job', exact: true }).getByRole('link');
  await see(link('Our fault')).toBeVisible();
  await see(link('SQL')).toHaveCount(0);
  await look('overview');

  await link('Java ticks').first().click();
  await see(jobStatus(page)).toHaveText('Running');
  await see(tabs).toHaveText(['Graph', 'Exceptions', 'Checkpoints']);
  await vertex(page, 'Add').click();
  await see(figure(vertex(page, 'Add'), 'In')).toHaveText(/[1-9]/);
  await see(region(page, 'Vertex').getByRole('row')).toHaveCount(3);
  await look('java-graph');
  await expectAccessible(page);
  await tabs.getByText('Checkpoints').click();
  await region(page, 'Overview').getByRole('link').first().click();
  await see(page.getByRole('region', { name: /^Checkpoint #?\d/ })).toContainText('Add');
  const folder = tempFolder();
  await page.getByRole('button', { name: 'Savepoint', exact: true }).click();
  await page.getByLabel('Folder for the savepoint').fill(folder);
  await page.getByRole('button', { name: 'Take savepoint' }).click();
  await see(link('Submit a job from it')).toBeVisible();
  await see(region(page, 'Savepoints')).toContainText(`${folder}/savepoint-`);
  await look('java-checkpoints');
  await tabs.getByText('Exceptions').click();
  await see(region(page, 'Latest exception')).toContainText('IllegalStateException: private-record');
  await see(page.getByText('Ticks$Pace.map')).toBeVisible();
  await look('java-exceptions');
  await page.getByRole('button', { name: 'Cancel job' }).click();
  await see(page.getByRole('dialog')).toContainText('no checkpoint of it is kept');
  await page.getByRole('dialog').getByRole('button', { name: 'Cancel job' }).click();
  await see(jobStatus(page)).toHaveText(/Cancell?ed/);

  await link('Completed jobs').click();
  await link('Our fault').first().click();
  await see(page.getByRole('alert')).toContainText('Out of range');
  await see(region(page, 'Vertex').getByRole('row')).toHaveCount(2);
  await look('our-fault');
  await link('Task managers').click();
  await see(page.getByRole('row', { name: 'taskmanager-0' })).toBeVisible();
  await look('task-managers');
  await link('Job manager').click();
  await see(page.getByText('heartbeat.interval')).toBeVisible();
  await look('job-manager');

  await link('Submit').click();
  await type(page, ENDLESS);
  await see(page.getByRole('status', { name: 'Check of the code' })).toContainText('It compiles');
  await look('submit');
  await page.getByRole('button', { name: 'Submit job' }).click();
  await see(figure(vertex(page, 'sum'), 'Watermark')).toHaveText(/\d:\d\d/);
  await look('our-graph');
  expect(problems).toEqual([]);
  expect(output.stderr).toBe('');
});

test('the CLI submits to the cluster, and leaves the jobs running when the server stops', async () => {
  const { ask, cli } = await startFront(flink.local.url);
  const printed = flink.watchOutput();
  const cwd = tempFolder({ 'endless.ts': ENDLESS, 'faulty.ts': FAULTY });
  const [submitted, failed, query] = await Promise.all([
    cli(['submit', 'endless.ts', '--wait'], cwd),
    cli(['submit', 'faulty.ts', '--attach'], cwd),
    ask('POST /jobs', { body: { sql: `SELECT 'from' || ' SQL' AS origin` } }),
  ]);
  expect(submitted.code, submitted.stderr).toBe(0);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('Out of range') });
  expect(query.status, query.text).toBe(202);
  await until(() => expect(printed()).toContain('from SQL'));

  const mistyped = await ask('POST /jobs', { body: { source: 'let = ;' } });
  expect(JSON.parse(mistyped.text).location).toMatchObject({ line: 1 });
  expect(await ask('POST /jobs', { body: { source: '1', dryRun: true } })).toMatchObject({ status: 400 });
  expect(await ask(`GET /jobs/${'0'.repeat(32)}`)).toMatchObject({ status: 404 });

  expect((await cli(['shutdown'])).stdout).toContain(`The jobs go on at ${flink.local.url}`);
  expect(await flink.get(`/jobs/${submitted.stdout.trim()}`)).toMatchObject({ name: 'Our sums', state: 'RUNNING' });
});

test('the CLI drives a Java job', async () => {
  const [{ cli }, jobId] = await Promise.all([startFront(flink.local.url), startJavaJob()]);
  const folder = tempFolder();
  expect((await cli(['list'])).stdout).toMatch(/RUNNING.*Java ticks|Java ticks.*RUNNING/);
  const saved = await cli(['savepoint', 'Java ticks', folder]);
  expect(saved.stdout, saved.stderr).toContain(`${folder}/savepoint-`);
  const info = (await cli(['info', jobId])).stdout;
  for (const part of [/Restarts +1/, saved.stdout.trim(), 'private-record']) expect(info).toMatch(part);
  expect(info).not.toContain('Dropped records');
  expect(await cli(['checkpoint', jobId])).toMatchObject({ code: 0 });
  expect((await cli(['savepoint', jobId])).stderr).toContain('savepoint-dir');
  expect((await cli(['doctor', jobId])).stderr).toContain('Flink cluster, which cannot supply');
  expect((await cli(['logs', jobId])).stderr).toContain("task managers' standard output");
  expect(await cli(['cancel', jobId])).toMatchObject({ code: 0 });
  expect((await flink.get(`/jobs/${jobId}`)).state).toBe('CANCELED');
});

test('tokens and the checks of Host and Origin cover the routes that reach the cluster', async () => {
  const [{ ask }, jobId] = await Promise.all([startFront(flink.local.url), startJavaJob()]);
  const [cancel, log] = [`PATCH /jobs/${jobId}`, 'GET /taskmanagers/taskmanager-0/log'];
  for (const route of [cancel, log, 'GET /jobs/overview', 'POST /jobs', 'GET /ws']) {
    expect((await ask(route, { token: 'not-one-of-the-tokens' })).status, route).toBe(401);
    for (const headers of [{ origin: 'http://elsewhere.example' }, { host: 'elsewhere.example' }])
      expect((await ask(route, { headers })).status, route).toBe(403);
  }
  expect((await ask(log, { headers: { host: 'jobs.example' } })).text).toContain('private-record');

  const asReader = (route: string) => ask(route, { token: READ_TOKEN });
  for (const route of [cancel, log, 'POST /jobs', 'GET /jobmanager/config'])
    expect((await asReader(route)).status, route).toBe(403);
  // Flink cancels a job at a GET of this.
  for (const tail of ['/yarn-cancel', '%2Fyarn-cancel'])
    expect((await asReader(`GET /jobs/${jobId}${tail}`)).status, tail).toBe(404);
  for (const route of [`GET /jobs/${jobId}/exceptions`, `GET /jobs/${jobId}/config`]) {
    expect((await ask(route)).text).toContain('private-');
    expect(await asReader(route)).toEqual({ status: 200, text: expect.not.stringContaining('private-') });
  }
  expect((await flink.get(`/jobs/${jobId}`)).state).toBe('RUNNING');
});

test('a cluster that is away is named, and the dashboard catches up when it is back', async () => {
  const { url, ask, cli } = await startFront(flink.local.url);
  const { page, look } = await openDashboard(url);
  await flink.local.jobManager.kill();
  await see(page.getByRole('alert')).toContainText(`Cannot reach Flink at ${flink.local.url}`);
  await look('away');
  expect(await cli(['list'])).toMatchObject({ code: 1, stderr: expect.stringContaining('Cannot reach Flink at') });
  expect([(await ask('GET /health')).status, (await ask('GET /ready')).status]).toEqual([200, 503]);
  await flink.local.jobManager.start();
  await see(page.getByText('Cannot reach Flink')).toBeHidden();
});
