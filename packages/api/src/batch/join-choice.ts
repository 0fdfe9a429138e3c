import type { BatchChoice, InputSizes, Side, SizesSeen } from '@millrace/core';

export const JOIN_STRATEGIES = ['broadcast', 'hash', 'sort-merge'] as const;
export type JoinStrategy = (typeof JOIN_STRATEGIES)[number];

export const SORT_MERGE = 'sort-merge join';

/** What a hash table takes for each byte of stored input, at most, with the room that the operator keeps free. */
const TABLE_GROWTH = 3;
/** What putting a byte into the table costs, beside probing with one. */
const BUILD_COST = 4;
/** For so little more work, a broadcast also keeps a hot key's results apart. */
const BROADCAST_MARGIN = 1.05;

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

  // Both inputs are stored by now, so a broadcast saves no exchange. It evens the work out, and repeats the building.
  function isWorthBroadcasting(side: Side): boolean {
    const probed = otherSide(side);
    if (wish !== undefined || shares.length === 1 || !fits(inputs[side]) || inputs[probed] === undefined) return false;
    const slowestByKey = Math.max(...shares.map((share) => BUILD_COST * share[side]! + share[probed]!));
    return BUILD_COST * inputs[side]! + inputs[probed] / shares.length <= BROADCAST_MARGIN * slowestByKey;
  }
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
