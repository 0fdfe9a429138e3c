import type { BatchChoice, InputSizes, Side, SizesSeen } from '@millrace/core';

export const JOIN_STRATEGIES = ['broadcast', 'hash', 'sort-merge'] as const;
export type JoinStrategy = (typeof JOIN_STRATEGIES)[number];

export const SORT_MERGE = 'sort-merge join';

/** What a hash table takes for each byte of stored input, at most, with the room that the operator keeps free. */
const TABLE_GROWTH = 3;
/** A broadcast makes every subtask build the whole table, which must be small beside the work that it evens out. */
const BROADCAST_RATIO = 8;

export function otherSide(side: Side): Side {
  return side === 'first' ? 'second' : 'first';
}

/** A side whose records are emitted even without a partner cannot be broadcast: no subtask would know if one has none. */
export function chooseJoin(
  { inputs, shares, memoryBytes }: SizesSeen,
  canBroadcast: (side: Side) => boolean,
  wish: JoinStrategy | undefined,
  readsFirst?: Side,
): BatchChoice {
  const fits = (bytes: number | undefined): boolean => bytes !== undefined && bytes * TABLE_GROWTH <= memoryBytes;
  const sides: readonly Side[] = readsFirst ? [readsFirst] : ['second', 'first'];
  const smallerFirst = sides.toSorted((a, b) => bytesOf(inputs, a) - bytesOf(inputs, b) || 0);
  if (wish === 'sort-merge') return { strategy: SORT_MERGE, readsFirst: smallerFirst[0] };

  const isWorthBroadcasting = (side: Side): boolean =>
    wish === undefined &&
    shares.length > 1 &&
    fits(inputs[side]) &&
    inputs[side]! * shares.length * BROADCAST_RATIO <= (inputs[otherSide(side)] ?? 0);
  const broadcasts = smallerFirst.find(
    (side) => canBroadcast(side) && inputs[side] !== undefined && (wish === 'broadcast' || isWorthBroadcasting(side)),
  );
  if (broadcasts) return { strategy: 'broadcast hash join', readsFirst: broadcasts, broadcasts };

  // An input of unknown size comes from within a loop. If it turns out too large, the operator sorts after all.
  const hashed =
    smallerFirst.find((side) => shares.every((share) => fits(share[side]))) ??
    smallerFirst.find((side) => inputs[side] === undefined || wish !== undefined);
  return { strategy: hashed ? 'hash join' : SORT_MERGE, readsFirst: hashed ?? smallerFirst[0] };
}

function bytesOf(sizes: InputSizes, side: Side): number {
  return sizes[side] ?? Infinity;
}
