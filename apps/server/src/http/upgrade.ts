import { IncomingMessage } from 'node:http';

/**
 * Node hands every request that offers an upgrade to the WebSocket server, which refuses all but its own.
 * Java's HttpClient offers HTTP/2 by default, and must get a plain answer.
 */
export class UpgradeOnlyToWebSocket extends IncomingMessage {
  get upgrade(): boolean {
    return this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(_offered: boolean) {}
}
