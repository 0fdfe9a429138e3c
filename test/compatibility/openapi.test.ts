import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { API } from '../../packages/protocol/src/index.ts';
import { submitted } from '../http/test-support/pushing.ts';
import { openSession } from '../sql-server/test-support/gateway.ts';
import { jobText, tempFolder } from '../test-support/cli.ts';
import { endlessJob } from '../test-support/server-jobs.ts';
import { startTestServer, waitFor, type TestServer } from '../test-support/server.ts';
import { outputOf, preparePython, run, SET_UP_LIMIT_MS, totalsJob } from './test-support/tools.ts';

const CHECKS = 'not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance';
const ENDS_WHAT_OTHERS_NEED = /^(PATCH|DELETE) |^POST .*\/(cancel|stop|savepoints)$/;
/** These take working code, the job's vertices, or a job that no other change is holding. */
const NEEDS_MORE_THAN_LUCK =
  /^PUT |^POST \/jobs(\/.*\/(upgrade|rescale|restart|rollback|checkpoints))?$|\/upload$|\/code\/plan$/;
const PUSHED_JOB = jobText(
  "import { json } from 'millrace';",
  "import { httpSource } from 'millrace/http';",
  "env.fromSource(httpSource({ name: 'in', format: json() })).print();",
  'await env.execute();',
);

let python: string;
beforeAll(async () => void (python = await preparePython()), SET_UP_LIMIT_MS);

async function startIn(folder: string) {
  const server = await startTestServer({ cwd: folder, dataDir: join(folder, 'data'), args: ['--slots', '8'] });
  onTestFinished(server.stop);
  return server;
}

test('/openapi.json is valid OpenAPI 3.1', async () => {
  const folder = tempFolder();
  const file = join(folder, 'openapi.json');
  writeFileSync(file, await (await startIn(folder)).text('/openapi.json'));
  expect(await outputOf([python, '-m', 'openapi_spec_validator', '--schema', '3.1', file])).toContain('OK');
});

async function sqlHandles(server: TestServer) {
  const operation = await (await openSession(server)).start('SHOW CATALOGS');
  await operation.next();
  return operation.params;
}

/** A value that exists, for each parameter of a path; under a path, those that differ there. */
async function knownIds(server: TestServer) {
  // With no name, so that any number of it may run.
  const source = jobText('env.fromSequence(1, 3).print();', 'await env.execute();');
  const { jobId: endedJobId } = await server.run({ source });
  const body = new FormData();
  body.append('jarfile', new Blob([source]), 'job.ts');
  const { filename } = await server.call('POST /jars/upload', { body });

  const jobId = await server.submit({ source: readFileSync(totalsJob, 'utf8'), parallelism: 1 });
  await server.waitForState(jobId, 'RUNNING');
  const triggerId = 'a'.repeat(32);
  await server.call('POST /jobs/:jobId/savepoints', { params: { jobId }, body: { triggerId } });
  await server.call('POST /jobs/:jobId/checkpoints', { params: { jobId }, body: { triggerId } });
  await server.call('POST /jobs/:jobId/rescale', { params: { jobId }, body: { triggerId, parallelism: 1 } });
  const disposal = await server.call('POST /savepoint-disposal', { body: { 'savepoint-path': 'none' } });
  const { latest } = await waitFor(
    () => server.checkpoints(jobId),
    ({ latest }) => latest.savepoint,
  );
  const [reading, keyed] = (await server.job(jobId)).vertices;
  return {
    ...{ jobId, endedJobId, triggerId, index: '0', attempt: '0', token: '0' },
    ...(await sqlHandles(server)),
    '/savepoint-disposal/{triggerId}': { triggerId: disposal['request-id'] },
    '/jobmanager/logs/{fileName}': { fileName: 'server.log' },
    '/jobs/{jobId}/vertices/{vertexId}/hot-keys': { vertexId: keyed.id },
    jarId: basename(filename),
    fileName: `${endedJobId}.stdout`,
    checkpointId: String(latest.savepoint!.id),
    vertexId: reading.id,
    taskManagerId: (await server.call('GET /taskmanagers')).taskmanagers[0].id,
    edgeId: (await server.call('GET /jobs/:jobId/edges', { params: { jobId } })).edges[0].id,
    step: String((await server.json(`/jobs/${jobId}/state`)).steps.at(-1).id),
  };
}

test('Schemathesis finds no 5xx, and no reply outside its schema', { timeout: 600_000 }, async () => {
  const folder = tempFolder();
  const server = await startIn(folder);
  const env = {
    SCHEMATHESIS_HOOKS: join(import.meta.dirname, 'python/fuzzing_hooks.py'),
    PYTHONDONTWRITEBYTECODE: '1',
    FUZZING_FOLDER: folder,
  };
  const ids = await knownIds(server);
  const routes = Object.keys(API)
    .filter((route) => route !== 'DELETE /cluster')
    .map((route) => route.replace(/:(\w+)/g, '{$1}'));
  const reads = routes.filter((route) => route.startsWith('GET'));
  const endings = routes.filter((route) => ENDS_WHAT_OTHERS_NEED.test(route));
  const changes = routes.filter((route) => !reads.includes(route) && !endings.includes(route));

  async function fuzz(names: string[]) {
    const { code, stdout, stderr } = await run(
      [
        ...[join(dirname(python), 'schemathesis'), 'run', `${server.url}/openapi.json`, '--url', server.url],
        ...['--checks', CHECKS, '--phases', 'coverage,fuzzing', '--max-examples', '15', '--seed', '1'],
        ...['--request-timeout', '45', '--suppress-health-check', 'all', '--generation-database', 'none', '--no-color'],
        ...names.flatMap((name) => ['--include-name', name]),
      ],
      { cwd: folder, env: { ...env, KNOWN_IDS: JSON.stringify(ids) } },
    );
    expect(code, stdout + stderr).toBe(0);
    expect(stdout).toMatch(new RegExp(`Tested: ${names.length}\\b`));
  }

  await fuzz(reads);
  // Pushes get a job of their own, since one that is being changed answers 503. It starts only now, or the reads would
  // learn its id and follow its output for ever.
  const pushedJobId = await submitted(server, PUSHED_JOB);
  Object.assign(ids, { '/jobs/{jobId}/inputs/{name}': { jobId: pushedJobId, name: 'in' } }, await sqlHandles(server));
  await fuzz(changes.filter((route) => route !== 'POST /sessions'));
  // Whatever was started or rescaled must leave the slots to the jobs below.
  for (const { id } of (await server.call('GET /jobs')).jobs) await server.cancel(id).catch(() => {});
  for (const route of endings) {
    ids.jobId = await server.submit({ source: endlessJob, name: route });
    await server.waitForState(ids.jobId, 'RUNNING');
    Object.assign(ids, await sqlHandles(server));
    await fuzz([route]);
    await server.cancel(ids.jobId).catch(() => {});
  }
  // Last, since it may use up the sessions.
  await fuzz(['POST /sessions']);
  // Refusals alone would say little about the schemas.
  const succeeded = readFileSync(join(folder, 'succeeded.txt'), 'utf8').split('\n');
  expect(routes.filter((route) => !succeeded.includes(route) && !NEEDS_MORE_THAN_LUCK.test(route))).toEqual([]);
});
