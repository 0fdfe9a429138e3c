// A real YARN on loopback, with one node, and Flink's own client for it. It needs a JDK, 17 or later, and Maven.

import { mkdir, mkdtemp, readdir, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { type FlinkOptions, installFlink, OPENS } from './flink.ts';
import { cachedFolder, installJars, runProgram } from './install.ts';
import { LOOPBACK, steadyPort } from './ports.ts';
import { LIGHT_JVM, startInFolder } from './server-process.ts';

const SOURCES = join(import.meta.dirname, 'yarn');
const ADDRESSES = [
  ...['', '.scheduler', '.resource-tracker', '.admin', '.webapp'].map((part) => `resourcemanager${part}`),
  ...['', '.localizer', '.webapp'].map((part) => `nodemanager${part}`),
];

export interface LocalYarn {
  readonly folder: string;
  /** `flink run --target yarn-application`. Resolves once the application has started. */
  runApplication(jar: string, settings: FlinkOptions, args: readonly string[]): Promise<void>;
  /** The end of its log, where each application that ends gets a summary. */
  output(): string;
  /** Ends the cluster with its containers, and removes its files. */
  close(): Promise<void>;
}

export async function launchYarn(): Promise<LocalYarn> {
  const hadoop = join(await installJars('yarn', join(SOURCES, 'pom.xml')), '*');
  const source = join(SOURCES, 'Yarn.java');
  const classes = await cachedFolder('yarn', await readFile(source, 'utf8'), (folder) =>
    runProgram('javac', ['-J-XX:TieredStopAtLevel=1', '-proc:none', '-cp', hadoop, '-d', folder, source]),
  );
  const folder = await mkdtemp(join(tmpdir(), 'millrace-yarn-'));
  const conf = join(folder, 'conf');
  const classpath = [conf, hadoop];
  await mkdir(conf);
  await writeFile(join(conf, 'yarn-site.xml'), toXml(await siteSettings(folder, classpath)));
  const java = [...LIGHT_JVM, ...OPENS, `-Djava.io.tmpdir=${folder}`];
  const server = await startInFolder(folder, {
    program: 'java',
    args: [...java, '-cp', [classes, ...classpath].join(delimiter), 'Yarn'],
    cwd: folder,
    env: { ...process.env, JAVA_HOME: await javaHome(), HADOOP_HOME: folder },
    signals: { stop: 'SIGTERM', kill: 'SIGTERM' },
    isReady: (output) => output.includes('The cluster is ready'),
  });

  async function runApplication(jar: string, settings: FlinkOptions, args: readonly string[]): Promise<void> {
    const lib = await installFlink();
    const all = { ...(await flinkSettings(lib, folder)), ...settings };
    await writeFile(join(conf, 'config.yaml'), JSON.stringify(all));
    await runProgram('env', [
      ...[`FLINK_CONF_DIR=${conf}`, `FLINK_LIB_DIR=${lib}`, `HADOOP_CONF_DIR=${conf}`, 'java', ...java],
      ...['-cp', [join(lib, '*'), ...classpath].join(delimiter), 'org.apache.flink.client.cli.CliFrontend'],
      ...['run', '--target', 'yarn-application', jar, ...args],
    ]);
  }

  return { ...server, folder, runApplication };
}

async function siteSettings(folder: string, classpath: readonly string[]): Promise<FlinkOptions> {
  const addresses = ADDRESSES.map(
    async (part) => [`yarn.${part}.address`, `${LOOPBACK}:${await steadyPort()}`] as const,
  );
  return {
    ...Object.fromEntries(await Promise.all(addresses)),
    'yarn.application.classpath': classpath.join(','),
    // Unlike the usual one, this scheduler needs no file of queues.
    'yarn.resourcemanager.scheduler.class':
      'org.apache.hadoop.yarn.server.resourcemanager.scheduler.fifo.FifoScheduler',
    'yarn.resourcemanager.nodemanagers.heartbeat-interval-ms': 100,
    'yarn.nodemanager.local-dirs': join(folder, 'local'),
    'yarn.nodemanager.log-dirs': join(folder, 'logs'),
    'yarn.nodemanager.remote-app-log-dir': join(folder, 'gathered-logs'),
    'yarn.nodemanager.vmem-check-enabled': false,
    'yarn.nodemanager.disk-health-checker.enable': false,
  };
}

async function flinkSettings(lib: string, folder: string): Promise<FlinkOptions> {
  const bindings = ['jobmanager.bind-host', 'taskmanager.bind-host', 'taskmanager.host', 'rest.bind-address'];
  // Maven has Flink in parts, and not the one jar of its download. The others go along as its lib folder.
  const main = (await readdir(lib)).find((name) => name.startsWith('flink-yarn'))!;
  return {
    ...Object.fromEntries(bindings.map((name) => [name, LOOPBACK])),
    'yarn.flink-dist-jar': `file://${join(lib, main)}`,
    'yarn.staging-directory': `file://${join(folder, 'staging')}`,
    'rest.bind-port': await steadyPort(),
    'env.java.opts.all': [...LIGHT_JVM.filter((flag) => !flag.startsWith('-Xmx')), ...OPENS].join(' '),
    'pekko.ask.timeout': '120 s',
    'heartbeat.timeout': '120 s',
  };
}

/** Containers start Java from there, and not from the PATH. */
async function javaHome(): Promise<string> {
  const properties = await runProgram('sh', ['-c', 'java -XshowSettings:properties -version 2>&1']);
  return /java\.home = (.*)/.exec(properties)![1];
}

function toXml(settings: FlinkOptions): string {
  const properties = Object.entries(settings).map(
    ([name, value]) => `<property><name>${name}</name><value><![CDATA[${value}]]></value></property>`,
  );
  return `<configuration>\n${properties.join('\n')}\n</configuration>\n`;
}
