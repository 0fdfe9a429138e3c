// Keyed windows on a Flink session cluster of two TaskManagers, from millrace and from a peer.

import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FlinkCluster } from '../packages/flink-runner/src/index.ts';
import { type FlinkOptions, launchFlink, type LocalFlink } from '../scripts/services/flink.ts';
import { runProgram } from '../scripts/services/install.ts';
import { installPython } from '../scripts/services/python.ts';
import { type Flink, JOBS_JAR, prepareFlink, START_UP_FLAGS } from './flink.ts';
import { formatSeconds, formatTable } from './format.ts';
import { CLI, jobFile } from './millrace.ts';
import { scaled, type Settings } from './options.ts';
import { type Command, type Parameters, toArguments } from './processes.ts';
import { describeOutput, type Output, readRuns } from './report.ts';
import { median } from './statistics.ts';
import { type Findings, findWrongOutput, type Study } from './study.ts';

const TASK_MANAGERS = 2;
const JVM_FLAGS = ['-XX:+UseParallelGC', '-Xms2g', '-Xmx2g'];
const PYFLINK = join(import.meta.dirname, 'pyflink');
/** Python's workers live in managed memory. */
const SETTINGS: FlinkOptions = { 'taskmanager.memory.managed.size': '1g', 'heartbeat.interval': '10 s' };

interface Contender {
  readonly name: string;
  readonly warmUpRuns: number;
  /** Runs the job once. Its sinks' totals go to a TaskManager's standard output. */
  command(parameters: Parameters, cluster: LocalFlink): Command;
}

interface ClusterRun extends Output {
  /** From the moment at which all subtasks run, and from the submission. */
  readonly running: number;
  readonly whole: number;
  /** Over the busiest exchange. */
  readonly bytes: number;
}

interface JobDetails {
  readonly duration: number;
  readonly vertices: readonly { readonly id: string; readonly metrics: Readonly<Record<string, number>> }[];
}

const MILLRACE: Contender = {
  name: 'millrace',
  warmUpRuns: 1,
  command: (parameters, { url }) => [
    ...([process.execPath, CLI, 'submit', jobFile('sliding-windows'), '--attach'] as const),
    ...toArguments({ flink: url, parallelism: parameters.subtasks }),
    ...['--', ...toArguments(parameters)],
  ],
};

export const besideJava: Study = (settings) => {
  const flink = prepareFlink();
  const peers = [
    inJava(flink, 'Java, sliced by hand', 'SlidingWindowsSlicedByHand', 2),
    inJava(flink, 'Java', 'SlidingWindows', 1),
  ];
  return compare(20_000_000, settings, [JOBS_JAR], peers);
};

export const besidePyFlink: Study = async (settings) => {
  const python = await installPython(join(PYFLINK, 'requirements.txt'));
  const home = await runProgram(python, ['-c', 'import pyflink; print(pyflink.__path__[0], end="")']);
  // In thread mode the TaskManagers embed an interpreter, which knows nothing of the virtual environment.
  process.env.PYTHONPATH = dirname(home);
  const jars = ['opt', 'lib'].flatMap((folder) =>
    readdirSync(join(home, folder)).flatMap((name) =>
      /^flink-(python|table)/.test(name) ? join(home, folder, name) : [],
    ),
  );
  return compare(
    90_000,
    settings,
    jars,
    ['thread', 'process'].map((mode) => inPython(python, mode)),
  );
};

function inJava(flink: Flink, name: string, job: string, warmUpRuns: number): Contender {
  return {
    name,
    warmUpRuns,
    command: (parameters, { url }) =>
      flink.java(START_UP_FLAGS, 'bench.OnCluster', { ...parameters, job, port: new URL(url).port }),
  };
}

function inPython(python: string, mode: string): Contender {
  return {
    name: `PyFlink, ${mode} mode`,
    warmUpRuns: 1,
    command: (parameters, { url, taskManagers }) => [
      python,
      join(PYFLINK, 'sliding_windows.py'),
      ...toArguments({ ...parameters, mode, port: new URL(url).port, report: join(taskManagers[0].folder, 'out') }),
    ],
  };
}

/** The peers go first, while the JVMs' compilers have seen nothing else. */
async function compare(
  fullSize: number,
  settings: Settings,
  moreJars: readonly string[],
  peers: readonly Contender[],
): Promise<Findings> {
  const parameters = { size: scaled(fullSize, settings), subtasks: settings.parallelism };
  const slots = Math.ceil(settings.parallelism / TASK_MANAGERS);
  const cluster = await launchFlink({
    taskManagers: TASK_MANAGERS,
    slots,
    jvmFlags: JVM_FLAGS,
    moreJars,
    settings: SETTINGS,
  });
  const results = new Map<string, ClusterRun[]>();
  try {
    for (const contender of [...peers, MILLRACE]) {
      const runs: ClusterRun[] = [];
      while (runs.length < contender.warmUpRuns + settings.runs) {
        runs.push(await runOnce(cluster, contender.command(parameters, cluster)));
        console.error(`${contender.name}: ${formatSeconds(runs.at(-1)!.running)}`);
      }
      results.set(contender.name, runs.slice(contender.warmUpRuns));
    }
  } finally {
    await cluster.close();
  }
  const [expected, ...outputs] = [...results.values()].flat();
  return {
    report: `${formatResults(results, parameters.size)}\n\nEach gave ${describeOutput(expected)}.`,
    fault: findWrongOutput('the windows on a cluster', outputs, expected),
  };
}

function formatResults(results: ReadonlyMap<string, readonly ClusterRun[]>, size: number): string {
  const of = (name: string, figure: keyof ClusterRun): number => median(results.get(name)!.map((run) => run[figure]));
  return formatTable(
    [
      `${size.toLocaleString('en')} events on a cluster`,
      'Running',
      "millrace's lead",
      'Whole job',
      'Bytes sent for each',
    ],
    [...results.keys()].map((name) => [
      name,
      formatSeconds(of(name, 'running')),
      `${(of(name, 'running') / of(MILLRACE.name, 'running')).toFixed(2)}x`,
      formatSeconds(of(name, 'whole')),
      (of(name, 'bytes') / size).toFixed(1),
    ]),
  );
}

async function runOnce({ url, taskManagers }: LocalFlink, [program, ...args]: Command): Promise<ClusterRun> {
  const printed = (): string[] => taskManagers.map(({ folder }) => readFileSync(join(folder, 'out'), 'utf8'));
  const before = printed();
  await runProgram(program, args);
  const { running, ...figures } = await figuresOfLatestJob(new FlinkCluster(url));
  const lines = printed().flatMap((all, at) => all.slice(before[at].length).split('\n'));
  const first = await readRuns([...lines, JSON.stringify({ milliseconds: running })]).next();
  return { ...(first.value as Output), running, ...figures };
}

/** By Flink's own clock, so that all are timed alike. */
async function figuresOfLatestJob(rest: FlinkCluster): Promise<Omit<ClusterRun, keyof Output>> {
  const { jobs } = await rest.call<{ jobs: { jid: string; 'start-time': number }[] }>('GET', '/jobs/overview');
  const path = `/jobs/${jobs.reduce((a, b) => (a['start-time'] > b['start-time'] ? a : b)).jid}`;
  const { duration, vertices } = await rest.call<JobDetails>('GET', path);
  const times = await Promise.all(
    vertices.map(({ id }) =>
      rest.call<{ subtasks: { timestamps: Record<string, number> }[] }>('GET', `${path}/vertices/${id}/subtasktimes`),
    ),
  );
  const lastToBe = (state: string): number =>
    Math.max(...times.flatMap(({ subtasks }) => subtasks.map(({ timestamps }) => timestamps[state])));
  return {
    running: lastToBe('FINISHED') - lastToBe('RUNNING'),
    whole: duration,
    bytes: Math.max(...vertices.map(({ metrics }) => metrics['write-bytes'])),
  };
}
