import type { Socket } from 'node:net';
import { inspect } from 'node:util';
import { formatDuration, OutageError, UsageError, type Source, type Unreadable } from '@millrace/core';
import { hasCode } from '@millrace/files';
import { BATCH_SIZE } from '../../batch-size.ts';
import { capitalized, withoutCredentials } from '../endpoint.ts';
import { liveSource, toLiveSettings, tooLarge, type LiveOptions, type LiveSettings } from './options.ts';
import { readLive, refusalOf, type Messages } from './reconnecting.ts';

/** With this much unread, the socket is paused, and TCP holds the server back. */
const MAX_QUEUED_BYTES = 2 ** 20;
const KIND = { function: 'webSocketSource', service: 'the WebSocket server', schemes: ['ws', 'wss'] };

type Greeting = string | Uint8Array;

export interface WebSocketSourceOptions<T> extends LiveOptions<T> {
  /** Sent each time that it has connected, as to subscribe. */
  readonly send?: Greeting | readonly Greeting[];
  /** The subprotocols to offer. */
  readonly protocols?: string | readonly string[];
}

interface Settings extends LiveSettings<unknown> {
  readonly greetings: readonly Greeting[];
  readonly protocols: string[];
}

/** A record for each message that a WebSocket server sends. It cannot replay. */
export function webSocketSource<T>(options: WebSocketSourceOptions<T>): Source<T> {
  const live = toLiveSettings(options, { ...KIND, ownOptions: ['send', 'protocols'] });
  const settings = { ...live, greetings: [options.send ?? []].flat(), protocols: [options.protocols ?? []].flat() };
  if (!settings.greetings.every((message) => typeof message === 'string' || message instanceof Uint8Array))
    throw new UsageError("webSocketSource's send takes strings or bytes. Give an object to JSON.stringify first");
  if (!settings.protocols.every((name) => /^[\w!#$%&'*+.^`|~-]+$/.test(name)))
    throw new UsageError(`webSocketSource's protocols must be names, not ${inspect(options.protocols)}`);
  const source: Source<T, null> = {
    ...liveSource('WebSocket', live.endpoint),
    read: (_split, context) => readLive(live, () => connect(settings, context.signal), context) as AsyncIterable<T[]>,
  };
  return source;
}

async function* connect(settings: Settings, signal: AbortSignal): AsyncGenerator<Messages> {
  const { endpoint, timeout, maxBytes, greetings, protocols } = settings;
  const server = capitalized(endpoint.label);
  const { WebSocket } = await import('ws');
  const { url, headers, ca } = endpoint;
  // Without compression, since a paused socket would still inflate all that it has read.
  const socket = new WebSocket(url, protocols, {
    ...{ headers, ca, maxPayload: maxBytes },
    ...{ perMessageDeflate: false, skipUTF8Validation: true },
  });
  let wire: Socket | undefined;
  let queue: (Buffer | Unreadable)[] = [];
  let queuedBytes = 0;
  let loss: Error | undefined;
  let wake = (): void => {};
  const lose = (error: Error): void => ((loss ??= error), wake());
  const abort = (): void => lose(signal.reason as Error);
  /** False if the time passes with no event. */
  const hears = (): Promise<boolean> =>
    new Promise((resolve) => {
      const timer = setTimeout(resolve, timeout, false);
      wake = () => (clearTimeout(timer), resolve(true));
    });

  socket.on('upgrade', (reply) => (wire = reply.socket));
  socket.on('unexpected-response', (_request, reply) => lose(refusalOf(endpoint, reply)));
  socket.on('open', () => wake());
  socket.on('message', (message: Buffer) => {
    if (queue.push(message) >= BATCH_SIZE || (queuedBytes += message.length) >= MAX_QUEUED_BYTES) socket.pause();
    wake();
  });
  socket.on('error', (error) => {
    if (hasCode(error, 'WS_ERR_UNSUPPORTED_MESSAGE_LENGTH')) queue.push(tooLarge(maxBytes));
    lose(error);
  });
  socket.on('close', (code, reason) => {
    const why = [code, withoutCredentials(endpoint, String(reason))].filter(Boolean).join(': ');
    lose(new OutageError(`${server} closed the connection (${why})`));
  });
  signal.addEventListener('abort', abort);
  try {
    signal.throwIfAborted();
    if (!(await hears())) throw new OutageError(`${server} did not answer within ${formatDuration(timeout)}`);
    if (loss && !wire) throw loss;
    if (!loss) for (const greeting of greetings) socket.send(greeting);
    yield [];
    // Silence counts only here, while the socket is read, and any byte ends it: a pong may be behind a large message.
    for (let pingedAfter = -1; queue.length > 0 || !loss;) {
      if (queue.length > 0) {
        const messages = queue;
        [queue, queuedBytes] = [[], 0];
        socket.resume();
        yield messages;
      } else if (!(await hears())) {
        if (wire!.bytesRead === pingedAfter)
          throw new OutageError(`${server} answered no ping within ${formatDuration(timeout)}`);
        pingedAfter = wire!.bytesRead;
        socket.ping();
      }
    }
    throw loss;
  } finally {
    signal.removeEventListener('abort', abort);
    socket.terminate();
  }
}
