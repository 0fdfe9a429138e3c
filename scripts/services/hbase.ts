// A real HBase with its REST server on loopback, in one JVM, for tests. It needs a JDK, 17 or later, and Maven.

import { mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { cachedFolder, installJars, runProgram } from './install.ts';
import { LOOPBACK, steadyPort } from './ports.ts';
import { LIGHT_JVM, startInFolder } from './server-process.ts';

const SOURCES = join(import.meta.dirname, 'hbase');
const OPENED = ['java.nio', 'sun.nio.ch', 'java.lang', 'java.lang.reflect', 'java.util', 'jdk.internal.misc'];
const FLAGS = [
  ...LIGHT_JVM,
  ...OPENED.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
  '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn',
];

const SETTINGS = {
  'hbase.zookeeper.quorum': LOOPBACK,
  'hbase.master.hostname': LOOPBACK,
  'hbase.master.ipc.address': LOOPBACK,
  'hbase.unsafe.regionserver.hostname': LOOPBACK,
  'hbase.regionserver.ipc.address': LOOPBACK,
  'hbase.rest.host': LOOPBACK,
  'hbase.master.port': 0,
  'hbase.regionserver.port': 0,
  'hbase.master.info.port': -1,
  'hbase.regionserver.info.port': -1,
  'hbase.rest.info.port': -1,
  // The local file system cannot promise what HDFS does.
  'hbase.unsafe.stream.capability.enforce': false,
  'hbase.wal.provider': 'filesystem',
  // A busy machine must not make the servers give each other up.
  'zookeeper.session.timeout': 600_000,
  'hbase.zookeeper.property.tickTime': 30_000,
  // The rest shortens the start.
  'hbase.master.wait.on.regionservers.maxtostart': 1,
  'hbase.regionserver.msginterval': 200,
  'hbase.procedure.remote.dispatcher.delay.msec': 10,
  'hbase.assignment.dispatch.wait.msec': 10,
  'hbase.client.pause': 20,
  'hbase.regionserver.handler.count': 8,
};

export interface HBaseTable {
  readonly families: readonly string[];
  /** The keys, in hex, at which its regions start. */
  readonly splits?: readonly string[];
}

export interface HBaseServer {
  readonly url: string;
  /** Runs a Java source file with HBase's classes. Gives what it printed. */
  java(file: string): Promise<string>;
  /** The end of what it has printed. */
  output(): string;
  /** Ends the server and removes its data. */
  close(): Promise<void>;
}

export async function launchHBase(tables: Readonly<Record<string, HBaseTable>>): Promise<HBaseServer> {
  const jars = join(await installJars('hbase', join(SOURCES, 'pom.xml')), '*');
  const source = join(SOURCES, 'Standalone.java');
  const classes = await cachedFolder('hbase', await readFile(source, 'utf8'), (folder) =>
    runProgram('javac', ['-proc:none', '-cp', jars, '-d', folder, source]),
  );
  const folder = await mkdtemp(join(tmpdir(), 'millrace-hbase-'));
  const port = await steadyPort();
  const own = {
    'hbase.tmp.dir': folder,
    'hbase.rest.port': port,
    'hbase.zookeeper.property.clientPort': await steadyPort(),
  };
  await writeFile(join(folder, 'hbase-site.xml'), toXml({ ...SETTINGS, ...own }));
  const described = Object.entries(tables).map(([name, { families, splits = [] }]) =>
    [name, families.join(), splits.join()].join('/'),
  );
  const classPath = [folder, classes, jars].join(delimiter);
  const server = await startInFolder(folder, {
    program: 'java',
    args: [...FLAGS, `-Djava.io.tmpdir=${folder}`, '-cp', classPath, 'Standalone', ...described],
    cwd: folder,
    isReady: (output) => output.includes('HBase is ready'),
  });
  return {
    ...server,
    url: `http://${LOOPBACK}:${port}`,
    java: (file) => runProgram('java', [...FLAGS, '-cp', jars, file]),
  };
}

function toXml(settings: object): string {
  const properties = Object.entries(settings).map(
    ([name, value]) => `<property><name>${name}</name><value>${String(value)}</value></property>`,
  );
  return `<configuration>\n${properties.join('\n')}\n</configuration>\n`;
}
