export type { StreamWithVariable } from './broadcast-variable.ts';
export type { BatchJoinOptions, GroupedStream } from './grouped-stream.ts';
export type { SortKey } from './keys/sort-order.ts';
export type { Partition } from './partitions.ts';
