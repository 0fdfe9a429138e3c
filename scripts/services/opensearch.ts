// A real OpenSearch node on loopback, for tests and examples. It needs a JDK, 17 or later, and micromamba.

import { chown, cp, mkdir, mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cachedFolder, installFromCondaForge } from './install.ts';
import { LOOPBACK, steadyPort } from './ports.ts';
import { LIGHT_JVM, type ServerProcess, startInFolder } from './server-process.ts';

const PACKAGE = 'opensearch=2.19.1';
/** All that a node needs to index and search. Each further module slows its start. */
const PARTS = ['lib', 'modules/transport-netty4'];
/** OpenSearch does not run as root. */
const NOBODY = { uid: 65534, gid: 65534 };
const LOGGING = `
appender.console.type = Console
appender.console.name = console
rootLogger.level = warn
rootLogger.appenderRef.console.ref = console
`;

export interface OpenSearchOptions {
  /** Node settings, such as `{ 'http.max_content_length': '1mb' }`. */
  readonly settings?: Readonly<Record<string, string | number | boolean>>;
}

/** Starting it again keeps its port and data. */
export interface OpenSearchNode extends ServerProcess {
  readonly url: string;
  /** Ends the node and removes its data. */
  close(): Promise<void>;
}

export async function launchOpenSearch({ settings }: OpenSearchOptions = {}): Promise<OpenSearchNode> {
  const port = await steadyPort();
  const url = `http://${LOOPBACK}:${port}`;
  const user = process.getuid?.() === 0 ? NOBODY : undefined;
  const home = await makeHome(user, {
    'discovery.type': 'single-node',
    'network.host': LOOPBACK,
    'http.port': port,
    'transport.port': 0,
    'cluster.routing.allocation.disk.threshold_enabled': false,
    ...settings,
  });
  const properties = {
    'java.security.manager': 'allow',
    'java.io.tmpdir': join(home, 'tmp'),
    'log4j2.disable.jmx': true,
    'opensearch.path.home': home,
    'opensearch.path.conf': join(home, 'config'),
    'opensearch.distribution.type': 'tar',
  };
  const flags = [...LIGHT_JVM, ...Object.entries(properties).map(([name, value]) => `-D${name}=${value}`)];
  const server = await startInFolder(home, {
    program: 'java',
    args: [...flags, '-cp', join(home, 'lib', '*'), 'org.opensearch.bootstrap.OpenSearch'],
    cwd: home,
    user,
    isReady: () => isHealthy(url),
  });
  return { ...server, url };
}

/** A copy of the program, since the other account may have no access to the cache. */
async function makeHome(user: typeof NOBODY | undefined, settings: object): Promise<string> {
  const installed = await cachedFolder('opensearch', [PACKAGE, ...PARTS].join(), install);
  const home = await mkdtemp(join(tmpdir(), 'millrace-opensearch-'));
  await cp(installed, home, { recursive: true });
  for (const name of ['bin', 'config', 'plugins', 'tmp']) await mkdir(join(home, name));
  await writeFile(join(home, 'config', 'log4j2.properties'), LOGGING);
  await writeFile(join(home, 'config', 'opensearch.yml'), JSON.stringify(settings, null, 2));
  if (user) {
    for (const name of ['', ...(await readdir(home, { recursive: true }))])
      await chown(join(home, name), user.uid, user.gid);
  }
  return home;
}

async function install(folder: string): Promise<void> {
  const prefix = join(folder, 'conda');
  await installFromCondaForge(PACKAGE, prefix);
  for (const part of PARTS)
    await cp(join(prefix, 'libexec', 'opensearch', part), join(folder, part), { recursive: true });
  await rm(prefix, { recursive: true });
}

async function isHealthy(url: string): Promise<boolean> {
  try {
    const reply = await fetch(`${url}/_cluster/health?wait_for_status=yellow&timeout=5s`);
    await reply.arrayBuffer();
    return reply.ok;
  } catch {
    return false;
  }
}
