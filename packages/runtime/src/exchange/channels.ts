// Which subtasks an exchange connects, and where the ring of each pair lies in its shared memory.

import type { Exchange, Topology, Vertex } from '../topology.ts';
import { inputsOf } from '../vertex-inputs.ts';
import { Ring, RING_HEADER_BYTES } from './ring.ts';

/** What one producer's rings hold together: enough to ride out a consumer's turn on other work. */
const BYTES_PER_PRODUCER = 1 << 20;
/** And those of all the producers in a slot, which take their turns on one thread however many they are. */
const BYTES_PER_SLOT = 1 << 22;
const LEAST_RING_BYTES = 1 << 13;

function isPointwise({ partitioning }: Exchange): boolean {
  return partitioning.strategy === 'FORWARD';
}

function fanOut(exchange: Exchange): number {
  return isPointwise(exchange) ? 1 : exchange.consumer.parallelism;
}

function ringCount(exchange: Exchange): number {
  return exchange.producer.parallelism * fanOut(exchange);
}

/** A power of two. */
function shareOf(bytes: number, parts: number): number {
  return bytes >> Math.ceil(Math.log2(parts));
}

/** For each of a job's exchanges. Only those into the running vertices get room. */
export function allocateRings(exchanges: readonly Exchange[], running: readonly Vertex[]): SharedArrayBuffer[] {
  const used = exchanges.filter(({ kind, consumer }) => kind !== 'blocking' && running.includes(consumer));
  const perProducer = Math.min(BYTES_PER_PRODUCER, shareOf(BYTES_PER_SLOT, used.length));
  return exchanges.map((exchange) => {
    if (!used.includes(exchange)) return new SharedArrayBuffer(0);
    const capacity = Math.max(LEAST_RING_BYTES, shareOf(perProducer, fanOut(exchange)));
    return new SharedArrayBuffer(ringCount(exchange) * (RING_HEADER_BYTES + capacity));
  });
}

export function ringBetween(exchange: Exchange, memory: SharedArrayBuffer, producer: number, consumer: number): Ring {
  const index = isPointwise(exchange) ? producer : producer * fanOut(exchange) + consumer;
  const ringBytes = memory.byteLength / ringCount(exchange);
  return new Ring(memory, index * ringBytes, ringBytes - RING_HEADER_BYTES);
}

/** The subtasks on the given side of the exchange that `subtask`, on the other side, is connected to. */
export function peersOf(exchange: Exchange, subtask: number, side: 'producer' | 'consumer'): number[] {
  if (isPointwise(exchange)) return [subtask];
  const all = Array.from({ length: exchange[side].parallelism }, (_, peer) => peer);
  if (exchange.partitioning.strategy !== 'RESCALE') return all;

  // Each subtask of the wider side has one peer.
  const own = exchange[side === 'producer' ? 'consumer' : 'producer'].parallelism;
  if (own >= all.length) return [Math.floor((subtask * all.length) / own)];
  return all.filter((peer) => Math.floor((peer * own) / all.length) === subtask);
}

/** Whether all of a vertex's subtasks go idle and wake together, since they hear of that from the same ones upstream. */
export function idlesAsOne(topology: Topology, vertex: Vertex): boolean {
  const inputs = inputsOf(topology, vertex);
  if (inputs.length === 0 || vertex.nodes.some((node) => topology.plan.nodes[node].hasIdleTimeout)) return false;
  return inputs.every(
    (input) =>
      peersOf(input, 0, 'producer').length === input.producer.parallelism || idlesAsOne(topology, input.producer),
  );
}
