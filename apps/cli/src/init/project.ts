import { existsSync } from 'node:fs';
import { appendFile, cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { devDependencies } from '../../../../package.json';
import { starterDir } from '../installed-files.ts';
import { CommandError } from '../output/result.ts';
import { vendorMillrace } from './vendor.ts';

/** What a new repository has, or a folder in which millrace was just installed. */
const NOT_CODE = /^\.|^(package(-lock)?\.json|node_modules|licen[cs]e.*)$|\.(md|tgz)$/i;

const SCRIPTS = { start: 'millrace run job.ts', test: 'vitest run', check: 'tsc' };
const TOOLS = ['@types/node', 'typescript', 'vitest'] as const;
const COMPILER_OPTIONS = {
  target: 'es2023',
  module: 'preserve',
  types: ['node'],
  strict: true,
  allowImportingTsExtensions: true,
  skipLibCheck: true,
  noEmit: true,
};

type Manifest = Partial<Record<'scripts' | 'dependencies' | 'devDependencies', Record<string, string>>>;

export async function writeProject(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const inTheWay = (await readdir(folder)).find((name) => !NOT_CODE.test(name));
  if (inTheWay !== undefined)
    throw new CommandError(`${folder} already has ${inTheWay}. Name a new folder, as in: millrace init my-job`);

  const manifestFile = join(folder, 'package.json');
  const old = await readManifest(manifestFile);
  const millrace = old.dependencies?.millrace ?? (await vendorMillrace(folder));
  const tools = Object.fromEntries(TOOLS.map((name) => [name, devDependencies[name]]));
  await writeJson(manifestFile, {
    private: true,
    ...old,
    type: 'module',
    scripts: { ...old.scripts, ...SCRIPTS },
    dependencies: { ...old.dependencies, millrace },
    devDependencies: { ...tools, ...old.devDependencies },
  });
  await writeJson(join(folder, 'tsconfig.json'), { compilerOptions: COMPILER_OPTIONS });
  await appendFile(join(folder, '.gitignore'), '\nnode_modules/\n.millrace/\n');
  await cp(starterDir, folder, { recursive: true });
}

async function readManifest(file: string): Promise<Manifest> {
  if (!existsSync(file)) return {};
  try {
    return { ...(JSON.parse(await readFile(file, 'utf8')) as Manifest) };
  } catch (error) {
    throw new CommandError(`Cannot read ${file}: ${(error as Error).message}`);
  }
}

function writeJson(file: string, value: object): Promise<void> {
  return writeFile(file, `${JSON.stringify(value, null, 2)}\n`);
}
