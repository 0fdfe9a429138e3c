import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Engine, Measurement } from './comparison.ts';
import { CACHE } from './paths.ts';
import { collectRuns, runEachAfresh, toArguments, type Command, type Parameters } from './processes.ts';
import { type Run, timedRuns } from './report.ts';

/** Where flink/pom.xml puts what it builds. */
const BUILD = join(CACHE, 'flink');
/** The JVM halts without tidying up, so its temporary files are kept together and removed for it. */
const SCRATCH = join(BUILD, `tmp-${process.pid}`);
export const WARM_UP_RUNS = 2;
const OPENS = ['java.util', 'java.lang'].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`);
const THROUGHPUT_FLAGS = ['-XX:+UseParallelGC', '-Xms6g', '-Xmx6g', '-XX:+AlwaysPreTouch'];
/** Elsewhere the JVM refuses to start with this flag. */
const LINUX_FLAGS = process.platform === 'linux' ? ['-XX:+UseTransparentHugePages'] : [];
export const START_UP_FLAGS = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-Xmn256m', '-Xverify:none'];

export const JOBS_JAR = join(BUILD, 'jobs.jar');

type JavaCommand = (flags: readonly string[], runs: number) => Command;

export interface Flink extends Engine {
  /** Runs a class with Flink and the jobs on the class path. */
  java(flags: readonly string[], mainClass: string, parameters: Parameters): Command;
}

type Built = Pick<Flink, 'java' | 'versions'>;

/** Builds the Maven project in `project`, whose pom.xml puts jobs.jar and the `list` of libraries in `build`. */
export function buildFlinkJobs(project: string, build: string, scratch: string, list = 'classpath.txt'): Built {
  const [jdk] = runTool('java', ['--version']).split('\n');
  runTool('mvn', ['--batch-mode', '--quiet', '--file', join(project, 'pom.xml'), 'package']);
  const libraries = readFileSync(join(build, list), 'utf8');
  const classpath = join(build, 'jobs.jar') + delimiter + libraries;
  const [, version] = /flink-runtime-([\d.]+)\.jar/.exec(libraries) ?? [];
  const common = [...OPENS, `-Djava.io.tmpdir=${scratch}`, '-cp', classpath];
  return {
    versions: `Flink ${version} on ${jdk}`,
    java: (flags, main, parameters) => ['java', ...flags, ...common, main, ...toArguments(parameters)],
  };
}

function buildBenchJobs(list?: string): Built {
  const built = buildFlinkJobs(join(import.meta.dirname, 'flink'), BUILD, SCRATCH, list);
  mkdirSync(SCRATCH, { recursive: true });
  process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));
  return built;
}

let withConnectors: Built | undefined;

/** Has SQL, Kafka and the formats on the class path too. */
export const javaWithConnectors: Flink['java'] = (...command) =>
  (withConnectors ??= buildBenchJobs('connectors-classpath.txt')).java(...command);

export function prepareFlink(): Flink {
  const { java, versions } = buildBenchJobs();
  return {
    name: 'Flink',
    versions,
    java,
    async measure({ flinkJobs, check, wholeProcess, usesConnectors }, parameters, { runs }) {
      const launch = usesConnectors ? javaWithConnectors : java;
      const measurements: Measurement[] = [];
      for (const job of flinkJobs) {
        const command: JavaCommand = (flags, runs) => launch(flags, 'bench.Main', { ...parameters, job, runs });
        measurements.push({
          job,
          runs: await (wholeProcess ? runCold(command, runs) : runWarm(command, runs, check !== undefined)),
        });
      }
      return measurements;
    },
  };
}

/** Each job has a JVM to itself, so that the compiler specialises Flink's code for that job alone. */
export async function runWarm(command: JavaCommand, count: number, isCheckedApart = false): Promise<Run[]> {
  const untimed = WARM_UP_RUNS + (isCheckedApart ? 1 : 0);
  const total = untimed + count;
  const runs = await collectRuns(command([...THROUGHPUT_FLAGS, ...LINUX_FLAGS], total), total);
  return timedRuns(runs, untimed, isCheckedApart);
}

/** An untimed first run records a class data archive, which spares the others most of their class loading. */
async function runCold(command: JavaCommand, count: number): Promise<Run[]> {
  const archive = join(BUILD, 'classes.jsa');
  await collectRuns(command([...START_UP_FLAGS, `-XX:ArchiveClassesAtExit=${archive}`], 1), 1);
  const flags = [...START_UP_FLAGS, `-XX:SharedArchiveFile=${archive}`];
  return runEachAfresh(command(flags, 1), count, { wholeProcess: true });
}

function runTool(tool: string, args: readonly string[]): string {
  const { error, status, stdout, stderr } = spawnSync(tool, args, { encoding: 'utf8' });
  if (error) {
    throw new Error(
      `Could not run ${tool} (${error.message}). Flink's side, kafka and parquet-files need a JDK, 17 or later, ` +
        'and Maven on the PATH; install them, or run other workloads with --only millrace',
    );
  }
  if (status !== 0) throw new Error(`${tool} ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}
