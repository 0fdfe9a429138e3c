import { setTimeout as sleep } from 'node:timers/promises';
import fastifyWebsocket, { type WebSocket } from '@fastify/websocket';
import type { FastifyInstance } from 'fastify';
import type { Cluster } from '../jobs/cluster.ts';
import { Viewer } from './viewer.ts';

const ROUND_MS = 100;
const FAREWELL_MS = 1000;
const GOING_AWAY = 1001;

export async function liveRoute(app: FastifyInstance, cluster: Cluster): Promise<void> {
  let closing = false;
  await app.register(fastifyWebsocket, {
    options: { maxPayload: 4096 },
    // Clients get a moment to learn how the jobs ended.
    preClose: async () => {
      closing = true;
      const { clients } = app.websocketServer;
      const deadline = setTimeout(() => clients.forEach((client) => client.terminate()), FAREWELL_MS);
      await new Promise((resolve) => app.websocketServer.close(resolve));
      clearTimeout(deadline);
    },
  });

  app.get('/ws', { websocket: true }, async (socket) => {
    const viewer = new Viewer(cluster);
    socket.on('message', (data: Buffer) => viewer.receive(data.toString()));
    while (socket.readyState === socket.OPEN) {
      const isLastRound = closing;
      for await (const message of viewer.catchUp()) await send(socket, JSON.stringify(message));
      if (isLastRound) socket.close(GOING_AWAY, 'The server is shutting down');
      else await sleep(ROUND_MS);
    }
  });
}

/** Resolves once the system has taken the message, or the connection is gone: one message at most waits here. */
function send(socket: WebSocket, text: string): Promise<unknown> {
  return new Promise((resolve) => socket.send(text, resolve));
}
