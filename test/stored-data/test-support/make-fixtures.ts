// Adds a set of fixtures, as the built millrace writes them: `tsx test/stored-data/test-support/make-fixtures.ts NAME`.
// Do so when a stored format gets a new version. A set that has been released is never changed or removed.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { startTestServer, type TestServer, waitFor } from '../../test-support/server.ts';
import { fixturesDir, jobFile, outputOf, sqlFile } from './fixtures.ts';

const root = join(import.meta.dirname, '../../..');
const cli = join(root, 'dist/cli.js');
const target = join(fixturesDir, process.argv[2]);
if (existsSync(target)) throw new Error(`${target} exists already`);
const draft = realpathSync(mkdtempSync(join(tmpdir(), 'millrace-fixtures-')));
process.chdir(draft);
const isWellUnderWay = (stdout: string) => outputOf(stdout).numbers.length >= 150;

/** Kills the job in its middle, and gives the results of a run that is left alone. */
async function interrupt(name: string, args: string[]) {
  const child = spawn(process.execPath, [cli, ...args, '--parallelism', '2', '--checkpoint-dir', join(draft, name)]);
  let stdout = '';
  child.stderr.pipe(process.stderr);
  child.stdout.on('data', (text) => isWellUnderWay((stdout += text)) && child.kill('SIGKILL'));
  await once(child, 'close');
  return outputOf(execFileSync(process.execPath, [cli, ...args], { encoding: 'utf8' })).results;
}

/** Starts a job on the server of `dataDir`, and ends that server when the job is in its middle. */
async function leaveRunning(
  dataDir: string,
  submission: object,
  before?: (server: TestServer, jobId: string) => unknown,
) {
  // Jobs remember their folder, and this one is on every machine.
  const server = await startTestServer({ cwd: '/', dataDir });
  try {
    const jobId = await server.submit({ parallelism: 2, ...submission });
    await waitFor(() => server.stdout(jobId), isWellUnderWay);
    await before?.(server, jobId);
  } finally {
    await server.kill('SIGTERM');
  }
}

const expected = {
  job: await interrupt('checkpoints', ['run', jobFile]),
  sql: await interrupt('sql-checkpoints', ['sql', '-f', sqlFile]),
};
writeFileSync(join(draft, 'expected.json'), `${JSON.stringify(expected, null, 2)}\n`);

const source = readFileSync(jobFile, 'utf8');
await leaveRunning(join(draft, 'scratch'), { source }, async (server, jobId) =>
  renameSync(await server.stopJob(jobId), join(draft, 'savepoint')),
);
rmSync(join(draft, 'scratch'), { recursive: true });
// The first is cancelled, and its script leaves tables in the catalog. The second is to be resumed.
await leaveRunning(join(draft, 'server'), { name: 'sql', sql: readFileSync(sqlFile, 'utf8') }, (server, jobId) =>
  server.cancel(jobId).then(() => server.waitForEnd(jobId)),
);
await leaveRunning(join(draft, 'server'), { name: 'job', source });

for (const entry of readdirSync(draft, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())) {
  const path = join(entry.parentPath, entry.name);
  const text = asIfWrittenElsewhere(readFileSync(path, 'latin1'));
  if ([root, tmpdir()].some((local) => text.includes(local))) throw new Error(`${path} names a path of this machine`);
  writeFileSync(path, text, 'latin1');
}
cpSync(draft, target, { recursive: true });
rmSync(draft, { recursive: true });

/** The other path is as long, so that no offset changes. A checkpoint's checksum is worked out again. */
function asIfWrittenElsewhere(bytes: string) {
  return bytes
    .replaceAll(draft, '/elsewhere'.padEnd(draft.length, '_'))
    .replace(/^(?<head>{"format":\d+,"crc32":)\d+,"content":(?<content>.*)}\n$/s, (_, head, content) => {
      return `${head}${crc32(Buffer.from(content, 'latin1'))},"content":${content}}\n`;
    });
}
