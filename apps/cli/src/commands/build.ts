import { mkdir, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, parse, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { bundleJob, packBundle } from '@millrace/launcher';
import { shortenPaths } from '../format-failure.ts';
import { dropStateOption, fileOption, fromSavepointOption, stateBackendOption, type JobOptions } from '../options.ts';
import { action, badUsage, type Result } from '../output/result.ts';
import { formatBytes } from '../output/units.ts';
import { absolutePath } from '../values.ts';

export function addBuildCommand(program: Command): void {
  program
    .command('build')
    .description('put a job with its imports and cached files into one file')
    .argument('<file>', 'a TypeScript or JavaScript job')
    .option('-o, --output <file>', 'where it goes (default: NAME.bundle.mjs or NAME.jar, here)', absolutePath)
    .addOption(new Option('--target <engine>', 'what is to run it').choices(['millrace', 'flink']).default('millrace'))
    .addOption(fileOption)
    .addOption(stateBackendOption)
    .addOption(fromSavepointOption)
    .addOption(dropStateOption)
    .action(action(build));
}

interface BuildOptions extends JobOptions {
  readonly output?: string;
  readonly target: 'millrace' | 'flink';
}

async function build(file: string, options: BuildOptions): Promise<Result> {
  const isJar = options.target === 'flink';
  if (!isJar && (options.stateBackend ?? options.fromSavepoint ?? options.allowNonRestoredState))
    throw badUsage('Only a jar holds settings. Add --target flink, or give them when you run the bundle.');
  const path = options.output ?? resolve(`${parse(file).name}.${isJar ? 'jar' : 'bundle.mjs'}`);
  const inputs = new Set<string>();
  const bundle = await bundleJob({ file, paths: options.file, onRead: (input) => inputs.add(input) });
  if (inputs.has(path) || inputs.has(await realpath(path).catch(() => path))) {
    throw badUsage(`${shortenPaths(path)} is part of the job. Name another file with --output.`);
  }
  const contents = isJar ? await (await import('../flink/jar.ts')).jarOf(bundle, options) : packBundle(bundle);
  const draft = `${path}.${process.pid}.draft`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(draft, contents);
  await rename(draft, path).catch(async (error: unknown) => {
    await rm(draft);
    throw error;
  });

  const json = { path, bytes: Buffer.byteLength(contents), cachedFiles: Object.keys(bundle.files ?? {}) };
  return {
    json,
    text: shortenPaths(path),
    note: `${formatBytes(json.bytes)}; cached files: ${json.cachedFiles.length}`,
  };
}
