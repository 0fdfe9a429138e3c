import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Discovered,
  type DiscoveryContext,
  type Duration,
  formatSize,
  LONGEST_TIMER_MS,
  type Position,
  type Size,
  type Source,
  toBytes,
  toMilliseconds,
  UsageError,
} from '@millrace/core';
import type { Format } from '../formats/format.ts';
import { type Connection, withConnection } from './connection.ts';
import { scanHash, scanKeys } from './scan.ts';
import { type RedisOptions, requireName, toServer } from './server.ts';
import { decodeFields, valueFormat } from './values.ts';

const WHO = 'redisSnapshots()';

export interface RedisSnapshotOptions<V> extends RedisOptions {
  /** The key of a hash. A snapshot has its fields. */
  readonly hash?: string;
  /** In place of `hash`, a pattern such as `rate:*`. A snapshot has the keys that match it and hold a string. */
  readonly keys?: string;
  /** From the start of one snapshot to that of the next. Without it there is one snapshot, and the source ends. */
  readonly every?: Duration;
  /** Of the values, which are text without it. */
  readonly format?: Format<V>;
  /** Of a snapshot's names and values together. The default is 64 MiB. */
  readonly maxRecordSize?: Size;
}

/** Gives a whole hash, or all the keys that match, as one record: at once, also after a restore, and then periodically. */
export function redisSnapshots<V = string>(options: RedisSnapshotOptions<V>): Source<Record<string, V>> {
  const server = toServer(options, ['hash', 'keys', 'every', 'format', 'maxRecordSize'], WHO);
  const isHash = options.hash !== undefined;
  if (isHash === (options.keys !== undefined)) throw new UsageError(`${WHO} needs either hash or keys`);
  const name = requireName(options.hash ?? options.keys, `${WHO}'s ${isHash ? 'hash' : 'keys'}`);
  const every = options.every === undefined ? undefined : toMilliseconds(options.every, 'every');
  if (every === 0 || every! > LONGEST_TIMER_MS) throw new UsageError('every must be from 1 ms to 24 days');
  const format = valueFormat(options.format, WHO);
  const maxBytes = toBytes(options.maxRecordSize ?? '64MiB', 'maxRecordSize');
  const what = `the ${isHash ? 'hash' : 'keys'} ${JSON.stringify(name)}`;
  const positionOf = (part: string): Position => (isHash ? { hash: name, field: part } : { key: part });

  async function fetchAll(connection: Connection): Promise<Buffer[]> {
    const pages: Buffer[][] = [];
    let bytes = 0;
    for await (const page of (isHash ? scanHash : scanKeys)(connection, name)) {
      pages.push(page);
      for (const part of page) bytes += part.length;
      if (bytes > maxBytes) {
        throw new UsageError(
          `A snapshot of ${what} has more than ${formatSize(maxBytes)}. Raise maxRecordSize, or use redisLookup()`,
        );
      }
    }
    return pages.flat();
  }

  /** It runs before each attempt, so while Redis is out, no other source reads what would wait for a snapshot. */
  async function discover({ signal, memo }: DiscoveryContext<unknown, unknown>): Promise<Discovered<null, true>> {
    await withConnection(server, signal, `read ${what}`, (connection) =>
      connection.send(isHash ? ['HLEN', name] : ['EXISTS', name]),
    );
    return { splits: memo === undefined ? [null] : [], memo: true, againIn: LONGEST_TIMER_MS };
  }

  return {
    name: 'Redis snapshots',
    wantsCheckpoints: true,
    identity: what,
    bounded: every === undefined,
    parallel: false,
    ...(every === undefined ? { splits: () => [null] } : { discover }),
    async *read(_split, { signal, warn, cursor }) {
      if (every === undefined && cursor !== undefined) return;
      for (let wasEmpty = false; ;) {
        const started = performance.now();
        const reply = await withConnection(server, signal, `read ${what}`, fetchAll);
        if (reply.length === 0 && !wasEmpty) warn(`${server.label} has nothing for ${what}, so the snapshot is empty`);
        wasEmpty = reply.length === 0;
        // With a cursor, a restore passes over no snapshot and reports no gap.
        yield { records: [await decodeFields(format, reply, positionOf)], next: true };
        if (every === undefined) return;
        await sleep(Math.max(0, started + every - performance.now()), undefined, { signal });
      }
    },
    describe: () => what,
    locate: (_split, index) => ({ [isHash ? 'hash' : 'keys']: name, snapshot: index + 1 }),
  };
}
