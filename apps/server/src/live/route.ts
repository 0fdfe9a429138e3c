import { maxHeaderSize } from 'node:http';
import fastifyWebsocket from '@fastify/websocket';
import { LIVE_PROTOCOL } from '@millrace/protocol/client';
import type { FastifyInstance } from 'fastify';
import { Audience, type Programme } from './audience.ts';
import { openOutlet } from './outlet.ts';
import { readerFor } from './watchable.ts';

const FAREWELL_MS = 1000;

export async function liveRoute<Round>(app: FastifyInstance, programme: Programme<Round>): Promise<void> {
  const audience = new Audience(programme);
  await app.register(fastifyWebsocket, {
    // The default is the first that is offered, which may be the token.
    options: {
      maxPayload: 2 * maxHeaderSize,
      handleProtocols: (offered) => offered.has(LIVE_PROTOCOL) && LIVE_PROTOCOL,
    },
    preClose: async () => {
      audience.dismiss();
      const { clients } = app.websocketServer;
      const deadline = setTimeout(() => clients.forEach((client) => client.terminate()), FAREWELL_MS);
      await new Promise((resolve) => app.websocketServer.close(resolve));
      clearTimeout(deadline);
    },
  });

  app.get('/ws', { websocket: true, config: { access: 'read' } }, (socket, request) => {
    const rights = { maySeeData: request.maySeeData, read: readerFor(app, request) };
    audience.add(socket, openOutlet(socket, request.raw.socket), rights);
  });
}
