import { resolve } from 'node:path';
import type { LaunchOptions } from '@millrace/launcher';
import type { FastifyInstance } from 'fastify';
import { type Backend, localBackend } from './backend.ts';
import type { FrontOptions } from './front/front.ts';
import { hostInUrl, isLoopback } from './http/addresses.ts';
import { createApp } from './http/app.ts';
import { toBasePath } from './http/base-path.ts';
import { createGuard } from './http/guard.ts';
import { listen } from './http/listen.ts';
import { makePrivate } from './http/private-folder.ts';
import { requireValidTls, type Tls } from './http/tls.ts';
import { generatedToken, removeFromEnvironment, requireValidTokens, type Tokens } from './http/tokens.ts';
import { openCluster, type OpenClusterOptions } from './jobs/open-cluster.ts';
import type { Supervised } from './jobs/supervise.ts';

/** A token is generated if none is given and others may reach the server: by `host`, `allowedHosts` or `readToken`. */
interface HttpOptions extends Tokens {
  readonly dataDir: string;
  /** 0 takes any free port. */
  readonly port: number;
  readonly dashboardDir: string;
  /** The address to listen on. The default, `localhost`, is both loopback addresses. */
  readonly host?: string;
  readonly tls?: Tls;
  /** The sub-path under which a proxy offers the server. */
  readonly basePath?: string;
  /** The names under which the server is reached, each with its port unless that is the usual one. */
  readonly allowedHosts?: readonly string[];
}

export interface ServerOptions extends HttpOptions, OpenClusterOptions {}

export interface Listening {
  /** How this machine reaches it, with the base path. */
  readonly url: string;
  /** The one that allows everything, given or generated. Undefined if none is needed. */
  readonly token: string | undefined;
  /** Where the token is kept, if it was generated. */
  readonly tokenFile: string | undefined;
  /** Resolves once the server has stopped, by `close()` or by `DELETE /cluster`. */
  readonly closed: Promise<void>;
  /** Suspends every job of its own with a last checkpoint, waits for their processes to end, and stops listening. */
  close(): Promise<void>;
}

export interface Server extends Listening {
  /** Like `launchJob`, but the job shows in this server, which never resumes it. With `stdio: 'inherit'` its output is copied to ours. */
  watch(launch: LaunchOptions): { readonly id: string; readonly process: Supervised };
}

export async function startServer(options: ServerOptions): Promise<Server> {
  const [server, { cluster }] = await startWith(options, async () => localBackend(await openCluster(options)));
  return { ...server, watch: (launch) => cluster.watch(launch) };
}

/** The same server, for the jobs of a Flink cluster. They go on when it stops. */
export async function startFront(options: HttpOptions & FrontOptions): Promise<Listening> {
  const { openFront } = await import('./front/front.ts');
  return (await startWith(options, () => openFront(options)))[0];
}

async function startWith<B extends Backend>(options: HttpOptions, open: () => Promise<B>): Promise<[Listening, B]> {
  const { dataDir, host = 'localhost', tls, readToken, allowedHosts = [] } = options;
  requireValidTokens(options);
  if (tls) requireValidTls(tls);
  const basePath = toBasePath(options.basePath);
  const isShared = !isLoopback(host) || allowedHosts.length > 0 || readToken !== undefined;
  const guard = createGuard({ hasToken: isShared || options.token !== undefined, hasTls: Boolean(tls), allowedHosts });

  await makePrivate(dataDir);
  const backend = await open();
  let app: FastifyInstance | undefined;
  let shutDown!: () => void;
  const closed = new Promise<void>((resolve) => (shutDown = resolve))
    .then(() => backend.close())
    .then(() => app?.close())
    .finally(backend.release);
  const close = (): Promise<void> => {
    shutDown();
    return closed;
  };

  try {
    const generated = isShared && options.token === undefined ? await generatedToken(dataDir) : undefined;
    const tokens = { token: options.token ?? generated?.token, readToken };
    removeFromEnvironment(tokens);
    const dashboardDir = resolve(options.dashboardDir);
    app = await createApp({ backend, dashboardDir, shutDown, tokens, guard, tls, basePath });
    const port = await backend.start(listen.bind(undefined, app, host, options.port));
    const server = {
      url: `${tls ? 'https' : 'http'}://${hostInUrl(host)}:${port}${basePath}`,
      token: tokens.token,
      tokenFile: generated?.file,
      closed,
      close,
    };
    return [server, backend];
  } catch (error) {
    await close();
    throw error;
  }
}
