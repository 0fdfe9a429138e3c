// A real Flink session cluster on loopback, each part a process of its own. It needs a JDK, 17 or later, and Maven.

import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installJars } from './install.ts';
import { isListening, LOOPBACK, steadyPort } from './ports.ts';
import { LIGHT_JVM, type ServerProcess, serverProcess } from './server-process.ts';

const JOB_MANAGER = 'org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint';
const APPLICATION = 'org.apache.flink.container.entrypoint.StandaloneApplicationClusterEntryPoint';
const TASK_MANAGER = 'org.apache.flink.runtime.taskexecutor.TaskManagerRunner';
export const OPENS = ['java.util', 'java.lang'].map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`);

const ADDRESSES = [
  ...['jobmanager.rpc.address', 'jobmanager.bind-host', 'taskmanager.host', 'taskmanager.bind-host'],
  ...['rest.address', 'rest.bind-address'],
];

/** Flink's start scripts work these out; without the scripts, each must be given. */
const MEMORY = {
  'framework.heap.size': '128m',
  'framework.off-heap.size': '128m',
  'task.heap.size': '384m',
  'task.off-heap.size': '0m',
  'network.min': '128m',
  'network.max': '128m',
  'managed.size': '0m',
  'jvm-metaspace.size': '256m',
  'jvm-overhead.min': '192m',
  'jvm-overhead.max': '192m',
};

/** A death shows when heartbeats cannot be delivered. Timeouts are only for a hang, and outlast a busy machine. */
const PATIENCE = {
  'heartbeat.interval': '500 ms',
  'heartbeat.timeout': '120 s',
  'pekko.ask.timeout': '120 s',
  'slotmanager.requirement-check.delay': '0 ms',
  'cluster.registration.error-delay': '500 ms',
  'cluster.registration.refused-registration-delay': '500 ms',
  'web.refresh-interval': '100 ms',
  'metrics.fetcher.update-interval': '100 ms',
};

export type FlinkOptions = Readonly<Record<string, string | number | boolean>>;

export interface FlinkLaunch {
  readonly taskManagers?: number;
  /** Of each. */
  readonly slots?: number;
  /** Its host and port, for high availability. */
  readonly zooKeeper?: string;
  readonly settings?: FlinkOptions;
  /** In place of flags that favour a quick start over throughput. */
  readonly jvmFlags?: readonly string[];
  readonly moreJars?: readonly string[];
  /** Makes it a cluster for this job alone, as `standalone-job.sh ARGS` does with the jar in `usrlib`. */
  readonly application?: { readonly jar: string; readonly args: readonly string[] };
}

interface FlinkProcess extends ServerProcess {
  /** Its files. `log` is Flink's log, and `out` is all that it has printed. */
  readonly folder: string;
}

export interface LocalFlink {
  /** Of the JobManager's REST API. It stays the same when that starts again. */
  readonly url: string;
  /** `checkpoints` in it is the cluster's execution.checkpointing.dir. */
  readonly folder: string;
  readonly jobManager: FlinkProcess;
  readonly taskManagers: readonly FlinkProcess[];
  close(): Promise<void>;
}

/** The folder with Flink's jars. */
export function installFlink(): Promise<string> {
  return installJars('flink', join(import.meta.dirname, 'flink', 'pom.xml'));
}

/** What every cluster on this machine is told. */
function loopbackSettings(slots: number): FlinkOptions {
  return {
    ...Object.fromEntries(ADDRESSES.map((name) => [name, LOOPBACK])),
    ...Object.fromEntries(Object.entries(MEMORY).map(([name, size]) => [`taskmanager.memory.${name}`, size])),
    'taskmanager.cpu.cores': slots,
    'taskmanager.numberOfTaskSlots': slots,
  };
}

export async function launchFlink(options: FlinkLaunch = {}): Promise<LocalFlink> {
  const { taskManagers: count = 2, slots = 2, jvmFlags = LIGHT_JVM, moreJars = [], application } = options;
  const classpath = [join(await installFlink(), '*'), ...moreJars].join(delimiter);
  const folder = await mkdtemp(join(tmpdir(), 'millrace-flink-'));
  const [port, rpcPort] = await Promise.all([steadyPort(), steadyPort()]);
  const url = `http://${LOOPBACK}:${port}`;
  const settings = {
    ...{ ...loopbackSettings(slots), ...PATIENCE, 'rest.port': port, 'jobmanager.rpc.port': rpcPort },
    'taskmanager.load-balance.mode': 'SLOTS',
    'execution.checkpointing.dir': pathToFileURL(join(folder, 'checkpoints')).href,
    ...(options.zooKeeper !== undefined && highAvailability(options.zooKeeper, folder)),
    ...options.settings,
  };
  await writeFile(join(folder, 'config.yaml'), JSON.stringify(settings));

  async function prepare(name: string, main: string, isReady: () => Promise<boolean>): Promise<FlinkProcess> {
    const own = join(folder, name);
    await mkdir(own);
    if (application) await cp(application.jar, join(own, 'usrlib', 'job.jar'));
    const files = [`-Djava.io.tmpdir=${own}`, `-Dorg.slf4j.simpleLogger.logFile=${join(own, 'log')}`];
    const java = ['java', ...jvmFlags, ...OPENS, ...files, '-cp', classpath, main, '--configDir', folder];
    const args = [
      '-c',
      'exec "$@" >> out',
      'sh',
      ...java,
      ...(main === TASK_MANAGER ? [`-Dtaskmanager.resource-id=${name}`] : []),
      ...(main === APPLICATION ? application!.args : []),
    ];
    return { ...serverProcess({ program: 'sh', args, cwd: own, isReady }), folder: own };
  }

  const jobManager = await prepare('jobmanager', application ? APPLICATION : JOB_MANAGER, () => isListening(port));
  const names = Array.from({ length: count }, (_, index) => `taskmanager-${index}`);
  const taskManagers = await Promise.all(
    names.map((name) => prepare(name, TASK_MANAGER, () => isRegistered(url, name))),
  );
  const all = [jobManager, ...taskManagers];
  async function close(): Promise<void> {
    await Promise.all(all.map((part) => part.kill()));
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
  await Promise.all(all.map((part) => part.start())).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return { url, folder, jobManager, taskManagers, close };
}

async function isRegistered(url: string, name: string): Promise<boolean> {
  const response = await fetch(`${url}/taskmanagers/${name}`).catch(() => undefined);
  await response?.body?.cancel();
  return response?.ok ?? false;
}

/** The next leader waits for the session of the last to expire. One that has only been slow keeps its job meanwhile. */
function highAvailability(zooKeeper: string, folder: string): FlinkOptions {
  return {
    'high-availability.type': 'zookeeper',
    'high-availability.zookeeper.quorum': zooKeeper,
    'high-availability.zookeeper.client.session-timeout': '12 s',
    'high-availability.zookeeper.client.tolerate-suspended-connections': true,
    'high-availability.storageDir': pathToFileURL(join(folder, 'leadership')).href,
  };
}
