// The library's parser makes several objects and buffers for each record, so this one leaves the records as bytes.

import type { fetchV13, Reader } from '@platformatic/kafka';
import type { BufferPool } from '../client/buffer-pool.ts';
import type { KafkaClient } from '../client/client.ts';
import { errorForCode } from '../client/errors.ts';
import { groupBy } from '../client/group-by.ts';
import type { Address } from '../client/options.ts';
import type { AbortedTransaction } from './record-batches.ts';
import type { KafkaSplit } from './split.ts';

const FETCH = 1;
const MAX_RESPONSE_BYTES = 8 * 2 ** 20;
const NO_SESSION = [0, -1] as const;

export interface FetchedPartition {
  readonly partition: number;
  readonly errorCode: number;
  readonly highWatermark: number;
  readonly lastStableOffset: number;
  readonly aborted: readonly AbortedTransaction[];
  /** The last batch may be cut short. */
  readonly batches: Buffer;
  /** The pool's buffer that they lie in. */
  readonly borrowed: Buffer;
}

export interface Fetchable {
  readonly split: KafkaSplit;
  readonly fetchOffset: number;
  readonly leaderEpoch: number;
}

export interface FetchOptions {
  readonly lane: string;
  readonly maxWaitMs: number;
  readonly partitionMaxBytes: number;
  readonly isolationLevel: number;
  readonly pool: BufferPool;
}

interface Response {
  readonly throttleMs: number;
  readonly errorCode: number;
  /** By topic id, or by name in the older version. */
  readonly topics: readonly { readonly key: string; readonly partitions: readonly FetchedPartition[] }[];
}

/** The broker fills its answer in the order of `wanted`, and gives the first that has data one batch of any size. */
export async function fetchPartitions<T extends Fetchable>(
  client: KafkaClient,
  broker: Address,
  wanted: readonly T[],
  { lane, maxWaitMs, partitionMaxBytes, isolationLevel, pool }: FetchOptions,
): Promise<{ throttleMs: number; answers: [T, FetchedPartition][] }> {
  const { kafka } = client;
  const groups = [...groupBy(wanted, ({ split }) => split.topicId ?? split.topic).values()];
  const argumentsBy = (key: 'topic' | 'topicId'): Parameters<typeof fetchV13.createRequest> => {
    const topics = groups.map((own) => ({
      topicId: own[0].split[key]!,
      partitions: own.map(({ split, fetchOffset, leaderEpoch }) => ({
        partition: split.partition,
        currentLeaderEpoch: leaderEpoch,
        fetchOffset: BigInt(fetchOffset),
        lastFetchedEpoch: -1,
        partitionMaxBytes,
      })),
    }));
    return [maxWaitMs, 1, MAX_RESPONSE_BYTES, isolationLevel, ...NO_SESSION, topics, [], ''];
  };
  const version = (number: 11 | 13, key: 'topic' | 'topicId'): ReturnType<typeof kafka.createAPI<[], Response>> => {
    const isCompact = number === 13;
    const request = (): ReturnType<typeof fetchV13.createRequest> =>
      kafka[`fetchV${number}`].createRequest(...argumentsBy(key));
    const parse = (...[, , , reader]: [number, number, number, Reader]): Response =>
      readResponse(reader, isCompact, pool);
    return kafka.createAPI(FETCH, number, request, parse, isCompact, isCompact);
  };
  // By its id, a topic cannot be mistaken for a later one of the same name.
  const byId = wanted.every(({ split }) => split.topicId) ? [version(13, 'topicId')] : [];
  const { throttleMs, errorCode, topics } = await client.send(broker, [...byId, version(11, 'topic')], [], lane);
  if (errorCode !== 0) throw errorForCode(kafka, errorCode, 'give records');
  const answers = topics.flatMap(({ key, partitions }) => {
    const asked = groups.find(([{ split }]) => split.topicId === key || split.topic === key)!;
    const byNumber = new Map(asked.map((each) => [each.split.partition, each]));
    return partitions.map((fetched): [T, FetchedPartition] => [byNumber.get(fetched.partition)!, fetched]);
  });
  return { throttleMs, answers };
}

function readResponse(reader: Reader, isCompact: boolean, pool: BufferPool): Response {
  const list = <Item>(read: () => Item): Item[] => reader.readNullableArray(read, isCompact, isCompact) ?? [];
  const offset = (): number => reader.readInt32() * 2 ** 32 + reader.readUnsignedInt32();
  const readPartition = (): FetchedPartition => {
    const [partition, errorCode] = [reader.readInt32(), reader.readInt16()];
    const [highWatermark, lastStableOffset] = [offset(), offset()];
    reader.skip(8); // The log's first offset.
    const aborted = list(() => ({ producerId: reader.readInt64(), firstOffset: offset() }));
    reader.skip(4); // The preferred replica.
    return { partition, errorCode, highWatermark, lastStableOffset, aborted, ...readBatches(reader, isCompact, pool) };
  };
  const [throttleMs, errorCode] = [reader.readInt32(), reader.readInt16()];
  reader.skip(4); // The session.
  const topics = list(() => ({
    key: isCompact ? reader.readUUID() : reader.readString(false),
    partitions: list(readPartition),
  }));
  return { throttleMs, errorCode, topics };
}

/** They arrive in the socket's pieces. */
function readBatches(
  reader: Reader,
  isCompact: boolean,
  pool: BufferPool,
): Pick<FetchedPartition, 'batches' | 'borrowed'> {
  const size = Math.max(0, isCompact ? reader.readUnsignedVarInt() - 1 : reader.readInt32());
  const borrowed = pool.take(size);
  let at = 0;
  for (const piece of reader.buffer.subarray(reader.position, reader.position + size).buffers)
    at += piece.copy(borrowed, at);
  reader.skip(size);
  return { batches: borrowed.subarray(0, size), borrowed };
}
