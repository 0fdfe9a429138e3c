// S3 and HDFS, each with a way to look into it that shares no code with the product.

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { S3 } from '@aws-sdk/client-s3';
import { launchHdfs } from '../../../scripts/services/hdfs.ts';
import { launchS3 } from '../../../scripts/services/s3.ts';

export interface TestStore {
  /** The product's requests go through it. */
  link: Link;
  env: Record<string, string>;
  /** Of an account that may only read. */
  readerEnv: Record<string, string>;
  newFolder(): string;
  put(file: string, content: string | Uint8Array): Promise<unknown>;
  get(file: string): Promise<Buffer>;
  /** The whole paths of all files under it, hidden ones too, in order. */
  files(folder: string): Promise<string[]>;
  uploads(folder: string): Promise<string[]>;
  modeOf?: (path: string) => Promise<string>;
  close(): Promise<void>;
}

type Link = Awaited<ReturnType<typeof startLink>>;

/** Stands in front of a server's port, and can be down, or lose replies to requests that have taken effect. */
async function startLink(port: number) {
  const faults = { isDown: false, losesEvery: Infinity, lost: 0 };
  let replies = 0;
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ port, host: '127.0.0.1', noDelay: true });
    const cut = () => (client.destroy(), upstream.destroy(), sockets.delete(client));
    sockets.add(client.on('error', cut).on('close', cut));
    client.on('data', (bytes) => (faults.isDown ? cut() : upstream.write(bytes)));
    upstream.on('error', cut).on('end', () => client.end());
    upstream.on('data', (bytes) =>
      ++replies % faults.losesEvery === 0 ? (faults.lost++, cut()) : client.write(bytes),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => (server.close(), sockets.forEach((socket) => socket.destroy()));
  return { faults, close, address: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

export async function startS3(): Promise<TestStore> {
  const server = await launchS3();
  const { env } = server;
  const link = await startLink(server.port);
  const endpoint = { AWS_ENDPOINT_URL: `http://${link.address}`, AWS_ENDPOINT_URL_S3: `http://${link.address}` };
  process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
  const s3 = new S3({
    endpoint: env.AWS_ENDPOINT_URL,
    region: env.AWS_REGION,
    credentials: { accessKeyId: env.AWS_ACCESS_KEY_ID, secretAccessKey: env.AWS_SECRET_ACCESS_KEY },
    forcePathStyle: true,
    requestChecksumCalculation: 'WHEN_REQUIRED',
    maxAttempts: 10,
  });
  const [Bucket, root] = ['tests', 's3://tests/'];
  await s3.createBucket({ Bucket });
  // The first write makes a volume, and any that come meanwhile are slow to succeed.
  await s3.putObject({ Bucket, Key: 'first', Body: 'first' });
  const keyOf = (path: string) => path.slice(root.length);
  return {
    link,
    env: { ...env, ...endpoint },
    readerEnv: server.readerEnv,
    close: () => (link.close(), server.close()),
    newFolder: () => root + randomUUID(),
    put: (file, content) => s3.putObject({ Bucket, Key: keyOf(file), Body: Buffer.from(content) }),
    get: async (file) =>
      Buffer.from(await (await s3.getObject({ Bucket, Key: keyOf(file) })).Body!.transformToByteArray()),
    async files(folder) {
      const { Contents = [], IsTruncated } = await s3.listObjectsV2({ Bucket, Prefix: `${keyOf(folder)}/` });
      if (IsTruncated) throw new Error(`${folder} has too many files`);
      return Contents.map(({ Key }) => root + Key).sort();
    },
    async uploads(folder) {
      const { Uploads = [] } = await s3.listMultipartUploads({ Bucket });
      return Uploads.map(({ Key }) => root + Key).filter((file) => file.startsWith(folder));
    },
  };
}

export async function startHdfs(): Promise<TestStore> {
  const cluster = await launchHdfs({ 'dfs.ls.limit': 10, 'dfs.webhdfs.rest-csrf.enabled': 'true' });
  const link = await startLink(Number(cluster.address.split(':')[1]));
  const root = `webhdfs://${link.address}`;
  async function call(path: string, op: string) {
    const encoded = path.slice(root.length).split('/').map(encodeURIComponent).join('/');
    const user = cluster.env.HADOOP_USER_NAME;
    const reply = await fetch(`http://${cluster.address}/webhdfs/v1${encoded}?user.name=${user}&op=${op}`, {
      method: op.startsWith('CREATE') ? 'PUT' : 'GET',
    });
    if (!reply.ok && (reply.status !== 404 || op !== 'LISTSTATUS')) throw new Error(await reply.text());
    return reply;
  }
  async function files(folder: string): Promise<string[]> {
    const entries: any[] = ((await (await call(folder, 'LISTSTATUS')).json()) as any).FileStatuses?.FileStatus ?? [];
    const under = entries.map(({ pathSuffix, type }) =>
      type === 'FILE' ? [`${folder}/${pathSuffix}`] : files(`${folder}/${pathSuffix}`),
    );
    return (await Promise.all(under)).flat().sort();
  }
  return {
    link,
    env: cluster.env,
    close: () => (link.close(), cluster.close()),
    readerEnv: { HADOOP_USER_NAME: 'guest' },
    newFolder: () => `${root}/${randomUUID()}`,
    async put(file, content) {
      const { Location } = (await (await call(file, 'CREATE&overwrite=true&noredirect=true')).json()) as any;
      const [reply] = await once(request(Location, { method: 'PUT' }).end(content), 'response');
      if (reply.resume().statusCode !== 201) throw new Error(`${file} was not written`);
    },
    get: async (file) => Buffer.from(await (await call(file, 'OPEN')).arrayBuffer()),
    files,
    uploads: () => Promise.resolve([]),
    modeOf: async (path) => ((await (await call(path, 'GETFILESTATUS')).json()) as any).FileStatus.permission,
  };
}

const isHidden = (file: string) => /\/[._]/.test(file);

export async function visibleIn(store: TestStore, folder: string) {
  return (await store.files(folder)).filter((file) => !isHidden(file));
}

export async function leftoversIn(store: TestStore, folder: string) {
  return [...(await store.files(folder)).filter(isHidden), ...(await store.uploads(folder))];
}

/** Those of all visible files, ascending. */
export async function numbersIn(store: TestStore, folder: string) {
  const files = await Promise.all((await visibleIn(store, folder)).map((file) => store.get(file)));
  return files.flatMap((bytes) => bytes.toString().split('\n').slice(0, -1).map(Number)).sort((a, b) => a - b);
}
