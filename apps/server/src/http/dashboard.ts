import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyPluginAsync } from 'fastify';
import { securityHeaders } from './security-headers.ts';

interface DashboardOptions {
  readonly root: string;
  readonly basePath: string;
  readonly isOnFlink: boolean;
}

/** Its files are open, since they hold no data and ask for the token themselves. */
export const dashboardRoutes: FastifyPluginAsync<DashboardOptions> = async (app, options) => {
  const { root, basePath, isOnFlink } = options;
  app.addHook('onRoute', (route) => void (route.config = { ...route.config, access: 'open' }));

  app.get('/', async (request, reply) => {
    // Its links are relative, so its address must end in a slash.
    if (request.originalUrl.split('?')[0] === basePath) return reply.redirect(`${posix.basename(basePath)}/`);
    const page = await readFile(join(root, 'index.html'), 'utf8');
    const nonce = randomBytes(16).toString('base64');
    void reply.headers({ ...securityHeaders(nonce), 'cache-control': 'no-store' }).type('text/html; charset=utf-8');
    return page.replace('STYLE_NONCE', nonce).replace('ENGINE', isOnFlink ? 'flink' : 'millrace');
  });

  // Their names hold a hash of their content.
  const caching = { immutable: true, maxAge: '1y' };
  await app.register(fastifyStatic, {
    root: join(root, 'assets'),
    prefix: '/assets/',
    preCompressed: true,
    ...caching,
  });
};
