// `/ws` in front of Flink, which pushes nothing: what clients want is polled, once for all of them.

import type { ClientMessage, ServerMessage } from '@millrace/protocol';
import type { Client } from '@millrace/protocol/client';
import { Refusal } from '../http/errors.ts';
import type { Programme, Viewing } from '../live/audience.ts';
import { Feed, replyAt } from '../live/feed.ts';
import { Frame } from '../live/frame.ts';
import { EXPECTED, parseMessage } from '../live/messages.ts';
import type { Outlet } from '../live/outlet.ts';
import { remember } from '../live/remember.ts';
import type { Rights } from '../live/round.ts';
import { checkpointsOf, overviewOf, viewOf } from './jobs.ts';

const LEAST_PAUSE_MS = 1000;
const MAX_TOPICS = 256;
const PENDING_ERRORS = 16;

/** By key. One that no client asks for in a whole round is forgotten. */
export interface Feeds {
  readonly present: Map<string, Feed>;
  readonly last: Map<string, Feed> | undefined;
}

interface Topic {
  /** The same for all clients that get the same messages. */
  readonly key: string;
  readonly read: () => Promise<ServerMessage | undefined>;
  feed?: Feed;
  sent?: Frame;
}

export function liveProgramme(client: Client): Programme<Feeds> {
  return {
    viewer: (outlet, rights) => viewerOf(client, outlet, rights),
    next: (last) => ({ present: new Map(), last: last?.present }),
  };
}

function viewerOf(client: Client, outlet: Outlet, rights: Rights): Viewing<Feeds> {
  const overview = { key: 'overview', read: () => overviewOf(client).catch(keepLast) };
  const wanted = new Map<string, Topic[]>([['overview', [overview]]]);
  const errors: string[] = [];

  function want(name: string, topics: Topic[]): string | undefined {
    if (wanted.size >= MAX_TOPICS) return `A connection may follow ${MAX_TOPICS} jobs and paths`;
    return void wanted.set(name, topics);
  }

  /** Gives the reason if it cannot. */
  function obey(message: ClientMessage): string | undefined {
    switch (message.type) {
      case 'subscribe':
        return want(`job ${message.jobId}`, topicsOfJob(client, message.jobId, message.subtasks ?? true));
      case 'unsubscribe':
        return void wanted.delete(`job ${message.jobId}`);
      case 'watch': {
        const { path } = message;
        return want(`path ${path}`, [{ key: `${rights.maySeeData} ${path}`, read: () => replyAt(path, rights.read) }]);
      }
      case 'unwatch':
        return void wanted.delete(`path ${message.path}`);
      default:
        return 'A Flink cluster gives no records to sample, and no logs to follow';
    }
  }

  return {
    receive(text) {
      const message = parseMessage(text);
      const refusal = message ? obey(message) : EXPECTED;
      if (refusal && errors.length < PENDING_ERRORS) errors.push(refusal);
    },
    unwatchAll: () => wanted.clear(),
    async catchUp(round) {
      const send = (frame: Frame): ReturnType<Outlet> => outlet(frame.bytesFor(rights.maySeeData));
      for (const message of errors.splice(0)) await send(new Frame({ type: 'error', message }));
      for (const topic of [...wanted.values()].flat()) {
        const { present, last } = round();
        const make = (): Feed => last?.get(topic.key) ?? topic.feed ?? new Feed(topic.read, LEAST_PAUSE_MS);
        const frame = (topic.feed = remember(present, topic.key, make)).latest();
        if (frame && frame !== topic.sent) await send((topic.sent = frame));
      }
    },
  };
}

function topicsOfJob(client: Client, jobId: string, withSubtasks: boolean): Topic[] {
  const readView = (): Promise<ServerMessage | undefined> =>
    viewOf(client, jobId, withSubtasks).then(
      (job) => ({ type: 'job', job }),
      (error: unknown) =>
        error instanceof Refusal && error.statusCode < 500
          ? { type: 'error', message: `Job ${jobId} not found`, jobId }
          : keepLast(error),
    );
  return [
    { key: `checkpoints ${jobId}`, read: () => checkpointsOf(client, jobId).catch(keepLast) },
    { key: `view ${withSubtasks} ${jobId}`, read: readView },
  ];
}

/** A client learns that the cluster is away by watching `/overview`. */
function keepLast(error: unknown): undefined {
  if (!(error instanceof Refusal)) console.error(error);
  return undefined;
}
