import { maxHeaderSize } from 'node:http';
import { TypeBoxValidatorCompiler } from '@fastify/type-provider-typebox';
import Fastify, { type FastifyError, type FastifyInstance } from 'fastify';
import type { Backend } from '../backend.ts';
import { liveRoute } from '../live/route.ts';
import { refuseUnwatchable } from '../live/watchable.ts';
import { serve } from '../routes/serve.ts';
import { controlAccess } from './access.ts';
import { routeOf } from './base-path.ts';
import { dashboardRoutes } from './dashboard.ts';
import { Refusal, refuseUnreadable, replyWithError } from './errors.ts';
import type { Guard } from './guard.ts';
import { acceptJsonBodies, describeInvalid, TOO_LARGE } from './json-body.ts';
import { SECURITY_HEADERS } from './security-headers.ts';
import type { Tls } from './tls.ts';
import type { Tokens } from './tokens.ts';
import { UpgradeOnlyToWebSocket } from './upgrade.ts';

export interface AppOptions {
  readonly backend: Backend;
  readonly dashboardDir: string;
  readonly shutDown: () => void;
  readonly tokens: Tokens;
  readonly guard: Guard;
  readonly tls: Tls | undefined;
  readonly basePath: string;
}

export async function createApp(options: AppOptions): Promise<FastifyInstance> {
  const { backend, dashboardDir, shutDown, tokens, guard, tls, basePath } = options;
  const http = { IncomingMessage: UpgradeOnlyToWebSocket };
  const app = Fastify({
    rewriteUrl: ({ url = '/' }) => routeOf(url, basePath),
    // A step's uid or name may be longer than the router's default of 100 characters.
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: maxHeaderSize },
    http,
    ...(tls && { https: { ...http, ...tls } }),
    forceCloseConnections: true,
    frameworkErrors: replyWithError,
    clientErrorHandler: refuseUnreadable,
    schemaErrorFormatter: describeInvalid,
  });
  app.setValidatorCompiler(TypeBoxValidatorCompiler);
  app.setErrorHandler<FastifyError>((error, request, reply) => {
    replyWithError(error.statusCode === 413 ? TOO_LARGE : error, request, reply);
  });
  app.setNotFoundHandler(({ method, originalUrl }) => {
    throw new Refusal(404, `Not found: ${method} ${originalUrl}`);
  });
  acceptJsonBodies(app);

  // Before the guard, because the plugin's own hook must mark an upgrade for its socket to be closed on refusal.
  await liveRoute(app, backend.live);
  app.addHook('onRequest', (request, reply, done) => {
    void reply.headers(SECURITY_HEADERS);
    done(guard(request.headers) ?? refuseUnwatchable(request));
  });
  controlAccess(app, tokens);

  serve(app, 'DELETE /cluster', (_request, reply) => {
    reply.raw.once('close', shutDown);
    return { flink: backend.flinkUrl };
  });
  await backend.addRoutes(app);
  await app.register(dashboardRoutes, { root: dashboardDir, basePath, isOnFlink: backend.flinkUrl !== undefined });
  return app;
}
