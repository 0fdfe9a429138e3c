import { userInfo } from 'node:os';
import { OutageError, secret, toFailure } from '@millrace/core';
import { FileError } from '../errors.ts';
import { splitUrl } from '../paths.ts';
import { inTime, type RequestLimits, retrying } from '../remote/requests.ts';
import { addressesOf } from './addresses.ts';
import { exchange } from './http.ts';

const TRIES = 5;
const TOKEN = 'WEBHDFS_DELEGATION_TOKEN';
const OPERATIONS = {
  GETFILESTATUS: ['GET', 'read'],
  LISTSTATUS_BATCH: ['GET', 'list'],
  OPEN: ['GET', 'read'],
  CREATE: ['PUT', 'write'],
  APPEND: ['POST', 'write'],
  MKDIRS: ['PUT', 'make'],
  RENAME: ['PUT', 'rename'],
  DELETE: ['DELETE', 'delete'],
} as const;
/** Any other exception, such as safe mode, a standby, a lease or a full quota, may pass. */
const CODES: Readonly<Record<string, string>> = {
  FileNotFoundException: 'ENOENT',
  FileAlreadyExistsException: 'EEXIST',
  ParentNotDirectoryException: 'ENOTDIR',
  PathIsNotEmptyDirectoryException: 'ENOTEMPTY',
  PathComponentTooLongException: 'ENAMETOOLONG',
  AccessControlException: 'EACCES',
  AuthorizationException: 'EACCES',
  SecurityException: 'EACCES',
  InvalidToken: 'EACCES',
  IllegalArgumentException: 'EINVAL',
  InvalidPathException: 'EINVAL',
};

type Operation = keyof typeof OPERATIONS;

interface Request extends RequestLimits {
  readonly query?: Readonly<Record<string, string | number | boolean>>;
  readonly body?: Uint8Array;
}

export class WebHdfs {
  readonly #addresses: readonly string[];
  readonly #identity: Readonly<Record<string, string>>;
  #current = 0;

  constructor(root: string) {
    this.#addresses = addressesOf(root);
    this.#identity = process.env[TOKEN]
      ? { delegation: secret(TOKEN) }
      : { 'user.name': process.env.HADOOP_USER_NAME || userInfo().username };
  }

  /** For calls that may be repeated. */
  retrying<Result>(calls: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return retrying(TRIES, calls, signal);
  }

  async json<Reply>(op: Operation, path: string, query?: Request['query']): Promise<Reply> {
    return JSON.parse((await this.retrying(() => this.call(op, path, { query }))).toString()) as Reply;
  }

  /** One try. After an outage, the next goes to the next NameNode. */
  async call(op: Operation, path: string, { query, body, ...limits }: Request = {}): Promise<Buffer> {
    const [method, action] = OPERATIONS[op];
    const index = this.#current;
    const address = this.#addresses[index];
    let asked = new URL(address);
    const encoded = splitUrl(path).key.split('/').map(encodeURIComponent).join('/');
    const parameters = Object.entries({ op, ...this.#identity, ...query });
    const search = parameters.map(([name, value]) => `${name}=${encodeURIComponent(value)}`).join('&');
    try {
      return await inTime({ bytes: body?.length, ...limits }, async (signal) => {
        let reply = await exchange(new URL(`${address}/webhdfs/v1/${encoded}?${search}`), method, signal);
        // The NameNode names the DataNode that takes or has the bytes.
        if (reply.status === 307)
          reply = await exchange((asked = new URL(reply.location!, address)), method, signal, body);
        else if (reply.status < 300 && body) throw new FileError(`${address} did not ask for the bytes`, 'EINVAL');
        if (reply.status >= 300) throw refusalOf(reply.status, reply.bytes.toString(), asked.origin);
        return reply.bytes;
      });
    } catch (error) {
      const failed = `Cannot ${action} ${path}: ${toFailure(error).message}`;
      if (error instanceof FileError) throw new FileError(failed, error.code);
      this.#current = (index + 1) % this.#addresses.length;
      throw new OutageError(error instanceof OutageError ? failed : `${failed}, at ${asked.origin}`);
    }
  }
}

function refusalOf(status: number, text: string, address: string): Error {
  const { exception, message = '' } = remoteException(text) ?? {};
  if (exception !== undefined) {
    // A DataNode passes the NameNode's stack on, and a standby's refusal of a token is wrapped.
    const reason = `${message.split('\n')[0]} (${exception})`;
    const code = message.includes('StandbyException') ? undefined : CODES[exception];
    return code ? new FileError(reason, code) : new OutageError(reason);
  }
  if (status >= 500 || status === 429) return new OutageError(`${address} answered with HTTP ${status}`);
  if (status === 401 || status === 403)
    return new FileError(`${address} answered with HTTP ${status}. A cluster with Kerberos needs ${TOKEN}`, 'EACCES');
  return new FileError(`${address} answered with HTTP ${status}, so it is not a NameNode's WebHDFS`, 'EINVAL');
}

function remoteException(text: string): { exception?: string; message?: string } | undefined {
  try {
    const { exception, message } = (JSON.parse(text) as { RemoteException: Record<string, string> }).RemoteException;
    return { exception, message: message ?? '' };
  } catch {
    return undefined;
  }
}
