import { keysEqual } from '@millrace/core';

/** More would fold a little better, but their accumulators would leave the processor's cache before the batch ends. */
const MOST_GROUPS = 4096;
const MASK = 4 * MOST_GROUPS - 1;

export interface Grouped {
  readonly key: unknown;
  readonly hash: number;
  /** Tells apart the groups of one key, where it has several. */
  readonly pane: number;
}

/** The groups that a batch has had rows for. Unlike a `Map`, it compares keys by value and uses their known hashes. */
export class GroupIndex<Group extends Grouped> {
  private groups: Group[] = [];
  /** With open addressing: each group's position, from 1. */
  private readonly places = new Uint16Array(MASK + 1);

  get isFull(): boolean {
    return this.groups.length >= MOST_GROUPS;
  }

  get size(): number {
    return this.groups.length;
  }

  find(key: unknown, hash: number, pane: number): Group | undefined {
    const { places, groups } = this;
    for (let at = homeOf(hash, pane); places[at] !== 0; at = (at + 1) & MASK) {
      const group = groups[places[at] - 1];
      if (group.hash === hash && group.pane === pane && keysEqual(group.key, key)) return group;
    }
    return undefined;
  }

  /** It must not be full. */
  add(group: Group): void {
    let at = homeOf(group.hash, group.pane);
    while (this.places[at] !== 0) at = (at + 1) & MASK;
    this.places[at] = this.groups.push(group);
  }

  /** In the order in which they came. */
  takeAll(): Group[] {
    const { groups, places } = this;
    for (const { hash, pane } of groups)
      for (let at = homeOf(hash, pane); places[at] !== 0; at = (at + 1) & MASK) places[at] = 0;
    this.groups = [];
    return groups;
  }
}

function homeOf(hash: number, pane: number): number {
  return (hash ^ (Math.imul(pane, 0x9e3779b1) >>> 16)) & MASK;
}
