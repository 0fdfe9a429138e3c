import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { UsageError } from '@millrace/core';
import type { FastifyInstance } from 'fastify';

/**
 * Listens on both loopback addresses, and gives the port. Fastify's own `localhost` would follow the hosts file and
 * pass over an address that is taken, leaving some clients to reach another program.
 */
export async function listenOnLoopback(app: FastifyInstance, wanted: number): Promise<number> {
  const ipv6 = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => app.server.emit('connection', socket));
  app.addHook('preClose', (done) => {
    ipv6.close();
    done();
  });
  try {
    await app.listen({ host: '127.0.0.1', port: wanted });
    const { port } = app.server.address() as AddressInfo;
    await once(ipv6.listen(port, '::1'), 'listening').catch((error: NodeJS.ErrnoException) => {
      // Any other cause is a machine without IPv6.
      if (error.code === 'EADDRINUSE') throw error;
    });
    return port;
  } catch (error) {
    const { code, port = wanted } = error as NodeJS.ErrnoException & { port?: number };
    if (code === 'EADDRINUSE') {
      throw new UsageError(
        `Port ${port} is already in use. Stop the program that has it, or choose another with --port.`,
      );
    }
    if (code === 'EACCES')
      throw new UsageError(`This user may not listen on port ${port}. Choose another with --port.`);
    throw error;
  }
}
