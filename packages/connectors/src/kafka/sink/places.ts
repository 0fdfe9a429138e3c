import type { KafkaClient } from '../client/client.ts';
import { groupBy } from '../client/group-by.ts';
import { UnknownTopicError } from '../client/metadata.ts';
import { type Address, describeAddress } from '../client/options.ts';

/** A writer has one such object for each partition. */
export interface Place {
  readonly topic: string;
  readonly partition: number;
}

export function byTopic(places: readonly Place[]): { name: string; partitions: number[] }[] {
  return [...groupBy(places, ({ topic }) => topic)].map(([name, share]) => ({
    name,
    partitions: share.map(({ partition }) => partition),
  }));
}

/** One try. */
export async function byLeader<T>(
  client: KafkaClient,
  items: Iterable<T>,
  placeOf: (item: T) => Place,
): Promise<{ leader: Address; share: T[] }[]> {
  const leaders = new Map<T, Address>();
  for (const item of items) leaders.set(item, await client.leaderOf(placeOf(item).topic, placeOf(item).partition));
  const shares = groupBy(leaders.keys(), (item) => describeAddress(leaders.get(item)!));
  return [...shares.values()].map((share) => ({ leader: leaders.get(share[0])!, share }));
}

/** One try. A topic that has been deleted has none. */
export async function placesOf(client: KafkaClient, topic: string): Promise<Place[]> {
  try {
    return (await client.topic(topic)).partitions.map((_, partition) => ({ topic, partition }));
  } catch (error) {
    if (error instanceof UnknownTopicError) return [];
    throw error;
  }
}

/** One try. Leaves out those that have been deleted. */
export async function existingAmong(client: KafkaClient, places: readonly Place[]): Promise<Place[]> {
  const found = byTopic(places).map(async ({ name, partitions }) => {
    let existing = await placesOf(client, name);
    // What the client remembers may be from before the topic grew.
    if (partitions.some((partition) => partition >= existing.length)) {
      client.forget();
      existing = await placesOf(client, name);
    }
    return partitions.flatMap((partition) => existing.at(partition) ?? []);
  });
  return (await Promise.all(found)).flat();
}
