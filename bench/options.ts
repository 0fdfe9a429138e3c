import { Command, InvalidArgumentError, Option } from 'commander';

export interface Settings {
  readonly scale: number;
  readonly runs: number;
  readonly parallelism: number;
  readonly only?: 'millrace' | 'flink';
}

/** `chosen` is all of `names`, except for `onlyIfNamed`, when the command line gives none. */
export function parseOptions(
  names: readonly string[],
  onlyIfNamed: readonly string[],
): { chosen: readonly string[]; settings: Settings } {
  const command = new Command('npm run bench --').description(
    'Runs the same workloads on millrace and on Apache Flink, and checks that the results agree.',
  );
  command
    .addArgument(
      command
        .createArgument('[workload...]', `what to run; if none is named, all but ${onlyIfNamed.join(' and ')}`)
        .choices(names),
    )
    .option('--scale <factor>', 'multiplies the size of the input', positiveNumber, 1)
    .option('--runs <count>', 'timed runs, of which the median counts', positiveInteger, 3)
    .option('--parallelism <count>', 'subtasks per operator on both engines', positiveInteger, 2)
    .addOption(new Option('--only <engine>', 'runs one engine alone').choices(['millrace', 'flink']))
    .parse();
  return {
    chosen: command.args.length > 0 ? command.args : names.filter((name) => !onlyIfNamed.includes(name.split(':')[0])),
    settings: command.opts<Settings>(),
  };
}

/** A multiple of the parallelism, so that every subtask gets an equal share. */
export function scaled(size: number, { scale, parallelism }: Settings): number {
  return Math.max(1, Math.round((size * scale) / parallelism)) * parallelism;
}

export function positiveNumber(text: string): number {
  const value = Number(text);
  if (!Number.isFinite(value) || value <= 0) throw new InvalidArgumentError('It must be a number above 0.');
  return value;
}

export function positiveInteger(text: string): number {
  const value = positiveNumber(text);
  if (!Number.isInteger(value)) throw new InvalidArgumentError('It must be a whole number.');
  return value;
}
