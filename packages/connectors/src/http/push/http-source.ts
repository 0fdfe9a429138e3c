import { inspect } from 'node:util';
import {
  type Discovered,
  type DiscoveryContext,
  inputHost,
  requireOptions,
  type Size,
  type Source,
  toBytes,
  UsageError,
} from '@millrace/core';
import type { Format } from '../../formats/format.ts';
import { messagesOf } from '../../formats/messages.ts';
import type { JournalCursor, JournalSplit } from './feed.ts';
import { Inbox } from './inbox.ts';
import { readJournal } from './read-journal.ts';

const NAME = /^[a-z\d][\w-]{0,63}$/i;

export interface HttpSourceOptions<T> {
  /** The last part of `POST /jobs/:id/inputs/:name`. */
  readonly name: string;
  readonly format: Format<T>;
  /** With this much that no checkpoint covers yet, a push gets 429. The default is 256 MiB. */
  readonly maxBacklog?: Size;
  /** How much is kept of what has been processed, for a job that goes back to earlier state. The default is 256 MiB. */
  readonly keep?: Size;
}

/** The records that are pushed to the job through its server. Each that is acknowledged is processed exactly once. */
export function httpSource<T>(options: HttpSourceOptions<T>): Source<T> {
  requireOptions(options, ['name', 'format', 'maxBacklog', 'keep'], 'httpSource()');
  const { name, maxBacklog = '256MiB', keep = '256MiB' } = options;
  if (typeof name !== 'string' || !NAME.test(name)) {
    throw new UsageError(`httpSource() needs a name of up to 64 letters, digits, - and _, not ${inspect(name)}`);
  }
  const format = messagesOf(options.format, "httpSource's format");
  const settings = { name, format, backlogBytes: toBytes(maxBacklog, 'maxBacklog'), keptBytes: toBytes(keep, 'keep') };
  let inbox: Inbox;
  inputHost.current?.declare(name);

  const source: Source<T, JournalSplit, JournalCursor, readonly JournalSplit[]> = {
    name: 'HTTP input',
    wantsCheckpoints: true,
    identity: name,
    bounded: false,
    parallel: false,
    replayable: true,
    async discover(context) {
      if (!inputHost.current) {
        throw new UsageError(
          `httpSource() gets its records from a server, and this job has none. Use "millrace submit", or "millrace run --ui --checkpoint-dir DIR"`,
        );
      }
      inbox = await inputHost.current.open(name, context.owner, (folder) => Inbox.open(folder, settings));
      return nextJournal(inbox, context);
    },
    read: (split, context) => readJournal(name, format, split, context),
    describe: () => `input ${name}`,
    locate: (_split, offset) => ({ input: name, record: offset + 1 }),
    checkpointed(positions) {
      for (const { split, cursor = split.from } of positions) inbox.noteCovered(split, cursor);
      return inbox.trim();
    },
  };
  return source;
}

/**
 * A job that starts from another's state first reads what that one acknowledged afterwards. The journals that wait
 * their turn are in the memo, so that a savepoint from this time leads to all of them.
 */
function nextJournal(
  inbox: Inbox,
  { memo = [], unfinished, warn }: DiscoveryContext<JournalSplit, readonly JournalSplit[]>,
): Discovered<JournalSplit, readonly JournalSplit[]> {
  const own = inbox.split;
  const known = [...unfinished, ...memo];
  const isNew = !known.some(({ id }) => id === own.id);
  if (isNew && own.from.record > 0) warn(`It starts after record ${own.from.record}: those are no longer kept.`);
  const waiting = isNew ? [...memo, own] : [...memo];
  for (const split of waiting) inbox.noteCovered(split, split.from);
  const splits = unfinished.length === 0 ? waiting.splice(0, 1) : [];
  return { splits, memo: waiting, againIn: Infinity };
}
