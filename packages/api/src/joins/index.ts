export type { IntervalJoinOptions, JoinContext, JoinFunction, LateOutputs, Sided, TableJoinOptions } from './join.ts';
export type { JoinedStreams } from './joined-streams.ts';
export type { WindowJoin } from './window-join.ts';

// For the joins of SQL.
export { ENDED_INPUTS_ENTRY, EndedInputs } from './ended-inputs.ts';
export { EventTime } from './event-time.ts';
export { intervalJoinOperator, type IntervalJoinSpec, intervalJoinState } from './interval-join.ts';
export { appendTo } from './lists.ts';
export type { PairedInputs, Pairing } from './pairs.ts';
export { tableJoinOperator, type TableJoinSpec, tableJoinState } from './table-join.ts';
export { Timeline, timelineEntries } from './timeline.ts';
