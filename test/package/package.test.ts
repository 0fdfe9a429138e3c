// The package as a stranger gets it: packed once, and installed by npm outside the checkout.

import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import manifest from '../../package.json';
import { eventually } from '../test-support/cli.ts';
import { attempt, installNode, NODE_VERSIONS, type Place, root, run, writeFiles } from './test-support/projects.ts';
import { ENTRIES, needingJobs, PRINTED_SUMS, SAMPLE_PACKAGES, SAMPLES } from './test-support/samples.ts';

vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const home = realpathSync(mkdtempSync(join(tmpdir(), 'millrace-package-')));
const archive = join(home, `millrace-${manifest.version}.tgz`);
/** The first has no optional package. */
const [bare, esm, commonjs] = ['bare', 'esm', 'commonjs'].map((name) => join(home, name));
const lines = (text: string) => text.trim().split('\n').sort();

beforeAll(async () => {
  await run({ cwd: root }, 'npm', 'pack', '--pack-destination', home);
  await run({ cwd: writeFiles(bare, { 'package.json': '{}' }) }, 'npm', 'install', archive);
  const tools = (['typescript', '@types/node', 'protobufjs'] as const).map(
    (name) => `${name}@${manifest.devDependencies[name]}`,
  );
  await run({ cwd: writeFiles(esm, SAMPLES.esm) }, 'npm', 'install', archive, ...tools, ...SAMPLE_PACKAGES);
  cpSync(esm, commonjs, { recursive: true, verbatimSymlinks: true });
  writeFiles(commonjs, SAMPLES.commonjs);
});
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

/** A server with the demonstration job. Gives its address once the dashboard is seen to be served. */
async function serve(place: Place): Promise<string> {
  const dataDir = ['--data-dir', mkdtempSync(join(home, 'data-'))];
  const started = await run(place, 'millrace', 'start', '--detach', '--demo', '--port', '0', ...dataDir);
  const [url] = /http:\/\/[^\s/]+/.exec(started)!;
  onTestFinished(async () => void (await run(place, 'millrace', 'shutdown', '--server', url)));

  const page = await (await fetch(url, { headers: { accept: 'text/html' } })).text();
  const script = await fetch(new URL(/src="([^"]*assets\/[^"]+\.js)"/.exec(page)![1], url));
  expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
  await script.arrayBuffer();
  await eventually(async () => {
    const { jobs } = await (await fetch(`${url}/jobs`)).json();
    expect(jobs).toMatchObject([{ status: 'RUNNING' }]);
  });
  return url;
}

describe.each(NODE_VERSIONS)('on Node %s', (version) => {
  let nodeDir: string;
  beforeAll(async () => {
    nodeDir = await installNode(version);
    expect(await run({ cwd: home, nodeDir }, 'node', '--version')).toBe(`v${version}\n`);
  });

  describe.each(Object.entries({ esm, commonjs }))('in a project of the type %s', (_, cwd) => {
    test('every entry loads', async () => {
      const counts = lines(await run({ cwd, nodeDir }, 'node', 'entries.js'));
      expect(counts.map((count) => Number(count) > 0)).toEqual(ENTRIES.map(() => true));
    });

    test.each(['node job.js', 'millrace run job.js', 'millrace run job.ts --parallelism 2 --state-backend disk'])(
      '%s',
      async (command) => {
        const [program, ...args] = command.split(' ');
        const { stdout, stderr } = await attempt({ cwd, nodeDir }, program, ...args);
        expect(lines(stdout), stderr).toEqual(PRINTED_SUMS);
        expect(stderr).not.toMatch(/warning|error/i);
      },
    );
  });

  test('the server serves the dashboard, and runs a job and SQL', async () => {
    const place = { cwd: esm, nodeDir };
    const url = await serve(place);
    const submitted = await run(place, 'millrace', 'submit', 'job.ts', '--parallelism', '2', '--server', url, '--json');
    const printedBy = async (jobId: string) => lines(await (await fetch(`${url}/jobs/${jobId}/stdout`)).text());
    await eventually(async () => expect(await printedBy(JSON.parse(submitted).jobId)).toEqual(PRINTED_SUMS));

    const body = JSON.stringify({ sql: 'SELECT 6 * 7 AS n' });
    const { jobid } = await (await fetch(`${url}/jobs`, { method: 'POST', body })).json();
    await eventually(async () => expect(await printedBy(jobid)).toEqual(['{"op":"+I","row":{"n":42}}']));
  });
});

test.each(Object.entries({ esm, commonjs }))(
  'every entry has its types, in a project of the type %s',
  async (_, cwd) => {
    expect(await run({ cwd }, 'tsc')).toBe('');
  },
);

test('an optional package that is missing is named with its install command', async () => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const jobs = needingJobs(`127.0.0.1:${(server.address() as AddressInfo).port}`);
  expect(Object.keys(jobs).sort()).toEqual(Object.keys(manifest.peerDependencies));

  for (const [name, job] of Object.entries(jobs)) {
    expect(existsSync(join(bare, 'node_modules', name)), name).toBe(false);
    writeFiles(bare, { 'job.ts': job });
    const { code, stderr } = await attempt({ cwd: bare }, 'millrace', 'run', 'job.ts');
    expect([code, stderr]).toEqual([1, expect.stringContaining(`\`npm install ${name}@`)]);
  }
});

test('init makes a project whose job, test and type check pass, and which holds its own millrace', async () => {
  const cwd = join(home, 'started');
  await run({ cwd: bare }, 'millrace', 'init', cwd);
  expect(readFileSync(join(cwd, 'package.json'), 'utf8')).toContain('"millrace": "file:vendor/millrace-');

  const printed = lines(await run({ cwd }, 'npm', 'start', '--silent')).map((line) => JSON.parse(line));
  expect(printed.map(({ cents }) => cents)).toEqual([3550, 640, 1875, 2000, 1300]);
  expect(await run({ cwd }, 'npm', 'test')).toMatch(/Tests +1 passed/);
  await run({ cwd }, 'npm', 'run', 'check');
});

test('the last commit installs from its git URL', async () => {
  const cwd = writeFiles(join(home, 'from-git'), SAMPLES.esm);
  await run({ cwd }, 'npm', 'install', `git+${pathToFileURL(root)}`, ...SAMPLE_PACKAGES);
  expect(lines(await run({ cwd }, 'millrace', 'run', 'job.ts', '--parallelism', '2'))).toEqual(PRINTED_SUMS);
  expect(existsSync(join(cwd, 'node_modules/millrace/dist/index.d.ts'))).toBe(true);
  await serve({ cwd });
  const jar = await attempt({ cwd }, 'millrace', 'build', 'job.ts', '--target', 'flink');
  expect([jar.code, jar.stderr]).toEqual([1, expect.stringContaining('npm run build:flink')]);
});
