import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { jobText, runCli, tempFolder } from './test-support/cli.ts';

/** A job that prints the value of an expression, as a worker thread sees it. */
const printing = (imports: string, expression: string) =>
  jobText(imports, `env.fromCollection([0]).map(() => [${expression}]).print();`, 'await env.execute();');

async function printedBy(cwd: string, file = 'job.ts') {
  const { code, stdout, stderr } = await runCli(['run', file], { cwd });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return JSON.parse(stdout);
}

test("takes in the user's own files, JSON, and CommonJS packages that need Node's modules", async () => {
  const cwd = tempFolder({
    'lib/twice.ts': 'export const twice = (n: number) => 2 * n;',
    'settings.json': '{ "n": 21 }',
    'node_modules/old/index.js': `// import.meta\nmodule.exports = require('fs').readFileSync(__dirname + '/data.txt', 'utf8');`,
    'node_modules/old/data.txt': 'beside the package',
    'job.ts': printing(
      `import { twice } from './lib/twice'; import settings from './settings.json'; import old from 'old';`,
      'twice(settings.n), old',
    ),
  });
  expect(await printedBy(cwd)).toEqual([42, 'beside the package']);
});

test('import.meta means the file that it is written in', async () => {
  const cwd = tempFolder({
    'jobs/lib/where.ts': '#!/usr/bin/env node\nexport const where = import.meta.dirname;',
    'jobs/job.ts': printing(`import { where } from './lib/where.ts';`, 'import.meta.url, process.argv[1], where'),
  });
  const file = join(cwd, 'jobs/job.ts');
  expect(await printedBy(cwd, 'jobs/job.ts')).toEqual([pathToFileURL(file).href, file, join(cwd, 'jobs/lib')]);
});

test('classes keep their names', async () => {
  const classes = 'class Plain {} class Point { static origin() { return new Point(); } }';
  const cwd = tempFolder({ 'job.ts': printing(classes, 'Plain.name, Point.origin().constructor.name') });
  expect(await printedBy(cwd)).toEqual(['Plain', 'Point']);
});

test('the engine that runs the job wins over an installed millrace', async () => {
  const cwd = tempFolder({
    'node_modules/millrace/index.js': `throw new Error('the installed copy');`,
    'job.ts': printing('', '1'),
  });
  expect(await printedBy(cwd)).toEqual([1]);
});

test('packages with native parts load from their own folders', async () => {
  const cwd = tempFolder({
    'node_modules/direct/index.js': `exports.load = () => require('./addon.node'); exports.file = module.filename;`,
    'node_modules/direct/addon.node': '',
    'node_modules/@scope/outer/package.json': '{ "type": "module", "exports": { "import": "./index.js" } }',
    'node_modules/@scope/outer/index.js': `import inner from 'inner'; export default inner;`,
    'node_modules/@scope/outer/node_modules/inner/binding.gyp': '{}',
    'node_modules/@scope/outer/node_modules/inner/index.js': 'module.exports = module.filename;',
    'app/node_modules/plain/index.js': `module.exports = module.filename ?? 'bundled';`,
    'app/job.ts': printing(
      `import { file } from 'direct'; import outer from '@scope/outer'; import plain from 'plain';`,
      'file, outer, plain',
    ),
  });
  expect(await printedBy(join(cwd, 'app'))).toEqual([
    join(cwd, 'node_modules/direct/index.js'),
    join(cwd, 'node_modules/@scope/outer/node_modules/inner/index.js'),
    'bundled',
  ]);
});

test('a job saved with a byte order mark and CRLF fails at the right place', async () => {
  const cwd = tempFolder({ 'job.ts': `\uFEFF${jobText(`throw new Error('here');`, '')}`.replaceAll('\n', '\r\n') });
  const { stderr } = await runCli(['run', 'job.ts'], { cwd });
  expect(stderr).toBe(`job.ts:3:7\n  throw new Error('here');\n        ^\nhere\n`);
});
