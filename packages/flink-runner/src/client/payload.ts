// What a job's processes run: its bundle, the parts of the engine that it can reach, and their packages.

import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Bundle, packBundle } from '@millrace/launcher';
import { engineEntries, engineFiles, loadEsbuild } from '@millrace/launcher/hosting';
import { BUNDLE_FILE } from '../settings.ts';
import { type Files, filesOfPackages } from './packages.ts';

export const ENGINE_FOLDER = fileURLToPath(new URL('.', engineFiles.worker));

const ALWAYS = ['flink-host.js', 'job-watchdog.js', 'exports.json', 'third-party-licences.txt'];
/** It locks checkpoint folders, which on Flink are not ours, and would nearly double the jar. */
const NEVER_NEEDED = '@photostructure/sqlite';

/** `folder` is where the packages that could not be bundled resolve. */
export async function payloadOf(bundle: Bundle, folder: string): Promise<Record<string, Uint8Array>> {
  const entries = engineEntries();
  const imports = await importsOf(bundle.code);
  const engine = engineFilesFor(imports.flatMap((specifier) => entries.get(specifier)?.name ?? []));
  const ownPackages = filesOfPackages(
    imports.filter((specifier) => !entries.has(specifier)),
    folder,
  );
  const files = [...Array.from(engine, ([name, path]) => [`engine/${name}`, path]), ...ownPackages];
  return {
    ...Object.fromEntries(files.map(([name, path]) => [name, readFileSync(path)])),
    'engine/package.json': Buffer.from(JSON.stringify({ type: 'module' })),
    [BUNDLE_FILE]: Buffer.from(packBundle(bundle)),
  };
}

async function importsOf(contents: string): Promise<string[]> {
  const { metafile } = await loadEsbuild().build({
    ...{ stdin: { contents }, bundle: true, external: ['*'], format: 'esm', platform: 'node' },
    ...{ write: false, metafile: true, logLevel: 'silent' },
  });
  const imports = Object.values(metafile.outputs).flatMap((output) => output.imports.map(({ path }) => path));
  return imports.filter((specifier) => !isBuiltin(specifier));
}

function engineFilesFor(entries: readonly string[]): Files {
  const importsByFile = JSON.parse(readFileSync(join(ENGINE_FOLDER, 'imports.json'), 'utf8')) as Record<
    string,
    { files: string[]; packages: string[] } | undefined
  >;
  const reached = new Set([...ALWAYS, ...entries.map((name) => `${name}.js`)]);
  for (const name of reached) for (const imported of importsByFile[name]?.files ?? []) reached.add(imported);
  const packages = new Set([...reached].flatMap((name) => importsByFile[name]?.packages ?? []));
  packages.delete(NEVER_NEEDED);
  return new Map([
    ...Array.from(reached, (name) => [name, join(ENGINE_FOLDER, name)] as const),
    ...filesOfPackages(packages, ENGINE_FOLDER),
  ]);
}
