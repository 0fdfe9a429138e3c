import { UsageError } from '@millrace/core';
import type { KafkaClient } from '../client/client.ts';
import type { KafkaOffsets, KafkaStart } from './bounds.ts';
import { committedOffsets } from './group-offsets.ts';
import { EARLIEST, LATEST, listOffsets, NO_OFFSET, READ_UNCOMMITTED } from './list-offsets.ts';
import type { ReadSettings } from './options.ts';
import { describePartition, type TopicPartition } from './split.ts';

/** Turns `startFrom` and `until` into offsets, for a job that starts from nothing. One try. */
export async function resolveBounds(
  client: KafkaClient,
  settings: ReadSettings,
  partitions: readonly TopicPartition[],
  warn: (message: string) => void,
): Promise<{ start: number; end: number }[]> {
  const { startFrom, until, groupId, isolationLevel } = settings;
  const list = (time: number, level = isolationLevel): Promise<number[]> =>
    listOffsets(client, partitions, time, level);
  // The end is taken first, so that no record can slip in between a search by time and the end that stands in for it.
  const latest = await list(LATEST);
  const earliest = await list(EARLIEST);

  async function resolve(bound: KafkaStart, option: string, unlisted: readonly number[]): Promise<number[]> {
    if (bound === 'earliest') return earliest;
    if (bound === 'latest') return latest;
    if (bound === 'committed-or-latest') return orElse(await committedOffsets(client, groupId!, partitions), latest);
    if (bound === 'committed') {
      const committed = await committedOffsets(client, groupId!, partitions);
      const without = partitions.filter((_, at) => committed[at] === NO_OFFSET);
      if (without.length > 0)
        warn(
          `The Kafka group "${groupId}" has no offset for ${describeSome(without)}. Reading starts at the earliest there`,
        );
      return orElse(committed, earliest);
    }
    if ('offsets' in bound) return orElse(givenOffsets(bound.offsets, partitions, option), unlisted);
    const time = Number(bound.time);
    const found = await list(time);
    if (time > Date.now() && found.includes(NO_OFFSET)) {
      throw new UsageError(
        `The time of ${option}, ${new Date(time).toISOString()}, has not come yet, so its offsets are not known. ` +
          "Give an earlier one, or 'latest'",
      );
    }
    const offsets = orElse(found, latest);
    // Kafka cannot tell the times of records that it has deleted.
    const cut = partitions.filter((_, at) => earliest[at] > 0 && offsets[at] <= earliest[at]);
    if (option === 'startFrom' && cut.length > 0) {
      warn(
        `Kafka has deleted all that lay before the time of startFrom in ${describeSome(cut)}. ` +
          'If later records were deleted too, the job misses them',
      );
    }
    return offsets;
  }

  const starts = await resolve(startFrom, 'startFrom', earliest);
  const ends = until && (await resolve(until, 'until', latest));
  if (starts.some((start, at) => start < earliest[at] || start > latest[at]))
    requireInLog(partitions, starts, earliest, await list(LATEST, READ_UNCOMMITTED));
  return starts.map((start, at) => ({ start, end: ends?.[at] ?? Infinity }));
}

function orElse(offsets: readonly number[], others: readonly number[]): number[] {
  return offsets.map((offset, at) => (offset === NO_OFFSET ? others[at] : offset));
}

function givenOffsets(offsets: KafkaOffsets, partitions: readonly TopicPartition[], option: string): number[] {
  const given = partitions.map(() => NO_OFFSET);
  for (const [topic, byPartition] of Object.entries(offsets)) {
    for (const [number, offset] of Object.entries(byPartition)) {
      const partition = Number(number);
      const at = partitions.findIndex((each) => each.topic === topic && each.partition === partition);
      if (at < 0) {
        throw new UsageError(
          `${option} has an offset for ${describePartition({ topic, partition })}, which is not among those read`,
        );
      }
      given[at] = offset;
    }
  }
  return given;
}

function requireInLog(
  partitions: readonly TopicPartition[],
  starts: readonly number[],
  earliest: readonly number[],
  latest: readonly number[],
): void {
  const at = starts.findIndex((start, at) => start < earliest[at] || start > latest[at]);
  if (at < 0) return;
  throw new UsageError(
    `startFrom asks for offset ${starts[at]} of ${describePartition(partitions[at])}, which begins at ` +
      `${earliest[at]} and ends at ${latest[at]}. Choose another place to start, such as 'earliest'`,
  );
}

function describeSome([first, ...others]: readonly TopicPartition[]): string {
  return describePartition(first) + (others.length > 0 ? ` and ${others.length} more` : '');
}
