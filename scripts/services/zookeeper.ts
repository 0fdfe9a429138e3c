// A real ZooKeeper on loopback. It needs a JDK and Maven.

import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { installJars } from './install.ts';
import { toProperties } from './kafka-settings.ts';
import { isListening, LOOPBACK, steadyPort } from './ports.ts';
import { LIGHT_JVM, startInFolder } from './server-process.ts';

const MAIN = 'org.apache.zookeeper.server.ZooKeeperServerMain';

export async function launchZooKeeper(): Promise<{ readonly address: string; close(): Promise<void> }> {
  const jars = await installJars('zookeeper', join(import.meta.dirname, 'zookeeper', 'pom.xml'));
  const [folder, port] = await Promise.all([mkdtemp(join(tmpdir(), 'millrace-zookeeper-')), steadyPort()]);
  const settings = { dataDir: folder, clientPort: port, clientPortAddress: LOOPBACK, 'admin.enableServer': false };
  await writeFile(join(folder, 'zoo.cfg'), toProperties({ ...settings, tickTime: 500, maxSessionTimeout: 120_000 }));
  const server = await startInFolder(folder, {
    program: 'java',
    args: [...LIGHT_JVM, '-cp', join(jars, '*'), MAIN, join(folder, 'zoo.cfg')],
    isReady: () => isListening(port),
  });
  return { address: `${LOOPBACK}:${port}`, close: () => server.close() };
}
