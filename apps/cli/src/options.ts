// What the commands that take a job's file share.

import { basename, posix } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { OutputOptions } from './output/result.ts';
import { absolutePath, interval, storagePath, wholeNumber } from './values.ts';

/** Paths are absolute. */
export interface JobOptions extends OutputOptions {
  readonly parallelism?: number;
  /** Milliseconds. */
  readonly checkpointInterval?: number;
  readonly stateBackend?: 'heap' | 'disk';
  readonly fromSavepoint?: string[];
  readonly allowNonRestoredState?: boolean;
  readonly dryRun?: boolean;
  /** Paths, by the name that the job knows them by. */
  readonly file?: Readonly<Record<string, string>>;
}

export const fileOption = new Option(
  '--file <[name=]path>',
  'ship a file or folder with the job, for cachedFile(name); repeatable',
).argParser(namedPath);

export const dropStateOption = new Option(
  '--allow-non-restored-state',
  'drop stored state that the job has no place for',
);

export const stateBackendOption = new Option(
  '--state-backend <kind>',
  'where keyed state is kept (default: heap)',
).choices(['heap', 'disk']);

export const checkpointDirOption = new Option(
  '--checkpoint-dir <dir>',
  'keep checkpoints here (a folder, s3://… or hdfs://…), and resume from the latest',
).argParser(storagePath);

export const fromSavepointOption = new Option(
  '--from-savepoint <path>',
  'start from this savepoint or chk-N.json; repeat it to merge several',
).argParser((text, earlier: string[] | undefined) => [...(earlier ?? []), storagePath(text)]);

export function addJobFile(command: Command): Command {
  const withFile = command
    .argument('<file>', 'a TypeScript or JavaScript job, or what `millrace build` made of one')
    .argument('[args...]', "the job's own arguments, after --; @env:NAME stands for a secret in the environment")
    .showHelpAfterError("Add --help for usage. The job's own arguments go after --.");
  return addEngineOptions(withFile)
    .addOption(fileOption)
    .option('--dry-run', 'show what would be restored, and run nothing');
}

export function addEngineOptions(command: Command): Command {
  return command
    .option('-p, --parallelism <n>', 'subtasks for each operator that does not set its own number', wholeNumber(1))
    .option('--checkpoint-interval <time>', 'the time between checkpoints, such as 1s (default: 10s)', interval)
    .addOption(stateBackendOption)
    .addOption(dropStateOption);
}

function namedPath(text: string, earlier: JobOptions['file'] = {}): JobOptions['file'] {
  const [, givenName, givenPath] = /^(?:([^=]+)=)?(.*)$/s.exec(text)!;
  const path = absolutePath(givenPath);
  const name = posix.join(givenName ?? basename(path), '.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError(`Two files are named "${name}". Use name=path.`);
  return { ...earlier, [name]: path };
}
