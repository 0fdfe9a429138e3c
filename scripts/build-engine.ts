import { readdir, rm } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { basename, join, relative, sep } from 'node:path';
import { build, type BuildResult, type Metafile, type OutputFile } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { apiEntries, dist, replaceFile, root } from './dist.ts';
import { inlineKafka } from './inline-kafka.ts';
import { licenceNotices } from './licence-notices.ts';
import { optionalImportsOf, optionalPackages } from './optional-packages.ts';
import { sealModule } from './seal-module.ts';

const jobEntries = {
  ...apiEntries,
  'job-process': 'packages/launcher/src/job-process/main.ts',
  'job-worker': 'packages/launcher/src/job-process/worker.ts',
  'job-watchdog': 'packages/launcher/src/job-process/watchdog.ts',
  'flink-host': 'packages/flink-runner/src/host/main.ts',
};

/**
 * A job's `millrace` and its process must share the runtime's module state, so they are one build. The command is
 * another, and so loads only its own part of what they have in common, and likewise the server's compiler of SQL.
 */
export async function buildEngine(): Promise<void> {
  const builds = await Promise.all([
    bundle(jobEntries),
    bundle({ cli: 'apps/cli/src/main.ts' }),
    bundle({ 'sql-compiler': 'apps/server/src/sql/compiler-process.ts' }),
  ]);
  const [{ metafile }] = builds;
  const outputFiles = [...new Map(builds.flatMap((one) => one.outputFiles).map((file) => [file.path, file])).values()];

  // Chunks are named by their content. With entries written after them, every import finds its file.
  const chunks = outputFiles.filter(({ path }) => basename(path).startsWith('chunk-'));
  const entries = outputFiles.filter((file) => !chunks.includes(file));
  for (const files of [chunks, entries]) {
    await Promise.all(
      files.map(async (file) => replaceFile(file.path, await codeOf(file, metafile), modeOf(file.text))),
    );
  }

  const exportsOf = (source: string): string[] =>
    Object.values(metafile.outputs).find(({ entryPoint }) => entryPoint === source)!.exports;
  const exportNames = Object.entries(apiEntries).map(([name, source]) => [name, exportsOf(source)]);
  await replaceFile(join(dist, 'exports.json'), JSON.stringify(Object.fromEntries(exportNames)));
  await replaceFile(join(dist, 'imports.json'), JSON.stringify(importsByFile(metafile)));
  await replaceFile(join(dist, 'third-party-licences.txt'), await licenceNotices(builds.map((one) => one.metafile)));

  const current = new Set(outputFiles.map(({ path }) => basename(path)));
  const stale = (await readdir(dist)).filter((name) => name.endsWith('.js') && !current.has(name));
  await Promise.all(stale.map((name) => rm(join(dist, name), { force: true })));
}

function bundle(entryPoints: Record<string, string>): Promise<BuildResult<{ write: false; metafile: true }>> {
  return build({
    absWorkingDir: root,
    entryPoints,
    outdir: dist,
    chunkNames: 'chunk-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    external: Object.keys(manifest.dependencies),
    plugins: [inlineKafka, optionalPackages],
    logLevel: 'silent',
    write: false,
    metafile: true,
  });
}

/** What jobs run is sealed, unless it holds a library's ES module, which may assign to its exports. */
async function codeOf({ path, text }: OutputFile, { inputs, outputs }: Metafile): Promise<string> {
  const sources = Object.keys(outputs[relative(root, path).replaceAll(sep, '/')]?.inputs ?? {});
  const mayAssign = sources.some((source) => source.includes('node_modules') && inputs[source].format !== 'cjs');
  return sources.length === 0 || mayAssign ? text : sealModule(text, sources[0]);
}

/** So that a jar for Flink holds only what its job can reach. */
function importsByFile({ outputs }: Metafile): Record<string, { files: string[]; packages: string[] }> {
  const entries = Object.entries(outputs).map(([file, { imports, inputs }]) => {
    const files = imports.flatMap(({ path, external }) => (external ? [] : basename(path)));
    const packages = imports.flatMap(({ path, external }) => (external && !isBuiltin(path) ? path : []));
    return [basename(file), { files, packages: packages.concat(optionalImportsOf(Object.keys(inputs))) }] as const;
  });
  return Object.fromEntries(entries);
}

function modeOf(code: string): number {
  return code.startsWith('#!') ? 0o755 : 0o644;
}
