// A real S3 server on loopback, SeaweedFS, for tests and examples. It needs micromamba.

import { mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cachedFolder, installFromCondaForge } from './install.ts';
import { isListening, LOOPBACK, steadyPort } from './ports.ts';
import { type ServerProcess, startInFolder } from './server-process.ts';

const PACKAGE = 'seaweedfs=4.18';
const WRITER = { accessKey: 'writer', secretKey: 'key-of-the-writer' };
const READER = { accessKey: 'reader', secretKey: 'key-of-the-reader' };

/** Starting it again keeps its ports and data. */
export interface S3Server extends ServerProcess {
  readonly port: number;
  /** The environment in which an AWS client reaches it with every right, and looks nowhere else. */
  readonly env: Readonly<Record<string, string>>;
  /** The same for an account that can only read and list. */
  readonly readerEnv: Readonly<Record<string, string>>;
  /** Ends the server and removes its data. */
  close(): Promise<void>;
}

export async function launchS3(): Promise<S3Server> {
  const installed = await cachedFolder('s3', PACKAGE, install);
  const folder = await mkdtemp(join(tmpdir(), 'millrace-s3-'));
  const identities = [
    { name: 'writer', credentials: [WRITER], actions: ['Admin', 'Read', 'List', 'Write'] },
    { name: 'reader', credentials: [READER], actions: ['Read', 'List'] },
  ];
  await writeFile(join(folder, 'accounts.json'), JSON.stringify({ identities }));
  const flags: Record<string, string | number | boolean> = {
    ...{ dir: folder, ip: LOOPBACK, 'ip.bind': LOOPBACK, 'master.telemetry': false, 'master.peers': 'none' },
    ...{ 'master.volumeSizeLimitMB': 1024, 'volume.max': 50, 'volume.minFreeSpace': 0, 'volume.preStopSeconds': 0 },
    ...{ s3: true, 's3.config': join(folder, 'accounts.json'), 's3.port.iceberg': 0 },
    ...{ 'filer.localSocket': join(folder, 'filer.sock'), 's3.localSocket': join(folder, 's3.sock') },
  };
  for (const part of ['master', 'volume', 'filer', 's3']) {
    for (const kind of ['port', 'port.grpc']) flags[`${part}.${kind}`] = await steadyPort();
  }
  const port = flags['s3.port'] as number;
  const server = await startInFolder(folder, {
    program: join(installed, 'weed'),
    args: ['server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
    cwd: folder,
    // Seven volumes at once, as is usual, hold up the first write.
    env: { WEED_MASTER_VOLUME_GROWTH_COPY_1: '1' },
    isReady: () => isListening(port),
  });
  const envOf = ({ accessKey, secretKey }: typeof WRITER): Record<string, string> => ({
    AWS_ENDPOINT_URL: `http://${LOOPBACK}:${port}`,
    AWS_ENDPOINT_URL_S3: `http://${LOOPBACK}:${port}`,
    AWS_ACCESS_KEY_ID: accessKey,
    AWS_SECRET_ACCESS_KEY: secretKey,
    AWS_SESSION_TOKEN: '',
    AWS_PROFILE: '',
    AWS_REGION: 'us-east-1',
    AWS_CONFIG_FILE: join(folder, 'none'),
    AWS_SHARED_CREDENTIALS_FILE: join(folder, 'none'),
    AWS_EC2_METADATA_DISABLED: 'true',
  });
  return { ...server, port, env: envOf(WRITER), readerEnv: envOf(READER) };
}

async function install(folder: string): Promise<void> {
  const prefix = join(folder, 'conda');
  await installFromCondaForge(PACKAGE, prefix);
  await rename(join(prefix, 'bin', 'weed'), join(folder, 'weed'));
  await rm(prefix, { recursive: true });
}
