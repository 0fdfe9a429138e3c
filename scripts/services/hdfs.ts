// A real HDFS on loopback, for tests and examples. It needs a JDK, 17 or later, and Maven.

import { mkdtemp, readFile } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { delimiter, join } from 'node:path';
import { cachedFolder, installJars, runProgram } from './install.ts';
import { LOOPBACK, steadyPort } from './ports.ts';
import { LIGHT_JVM, type ServerProcess, startInFolder } from './server-process.ts';

const SOURCES = join(import.meta.dirname, 'hdfs');

/** Starting it again keeps its ports and data. */
export interface HdfsCluster extends ServerProcess {
  /** Host and port of the NameNode's WebHDFS. */
  readonly address: string;
  /** The environment in which a client is its superuser. */
  readonly env: Readonly<Record<string, string>>;
  /** Ends the cluster and removes its data. */
  close(): Promise<void>;
}

/** `settings` are Hadoop's, such as `{ 'dfs.ls.limit': 10 }`. */
export async function launchHdfs(settings: Readonly<Record<string, string | number>> = {}): Promise<HdfsCluster> {
  const jars = join(await installJars('hdfs', join(SOURCES, 'pom.xml')), '*');
  const source = join(SOURCES, 'Cluster.java');
  const classes = await cachedFolder('hdfs', await readFile(source, 'utf8'), (folder) =>
    runProgram('javac', ['-proc:none', '-cp', jars, '-d', folder, source]),
  );
  const folder = await mkdtemp(join(tmpdir(), 'millrace-hdfs-'));
  const newAddress = async (): Promise<string> => `${LOOPBACK}:${await steadyPort()}`;
  const address = await newAddress();
  const all = {
    'hadoop.tmp.dir': folder,
    'fs.defaultFS': `hdfs://${await newAddress()}`,
    'dfs.namenode.http-address': address,
    'dfs.namenode.safemode.extension': 0,
    'dfs.datanode.hostname': LOOPBACK,
    'dfs.datanode.address': await newAddress(),
    'dfs.datanode.http.address': await newAddress(),
    'dfs.datanode.ipc.address': await newAddress(),
    'dfs.replication': 1,
    // Closing a file waits this long if its last block is not yet reported.
    'dfs.client.block.write.locateFollowingBlock.initial.delay.ms': 10,
    'dfs.client.block.write.locateFollowingBlock.retries': 12,
    ...settings,
  };
  const flags = [...LIGHT_JVM, '-Dorg.slf4j.simpleLogger.defaultLogLevel=warn', `-Djava.io.tmpdir=${folder}`];
  const server = await startInFolder(folder, {
    program: 'java',
    args: [
      ...[...flags, '--add-opens=java.base/java.lang=ALL-UNNAMED', '-cp', [classes, jars].join(delimiter), 'Cluster'],
      ...Object.entries(all).map(([name, value]) => `${name}=${value}`),
    ],
    cwd: folder,
    isReady: (output) => output.includes('The cluster is ready'),
  });
  return { ...server, address, env: { HADOOP_USER_NAME: userInfo().username } };
}
