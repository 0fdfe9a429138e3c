import { readDuration } from '../flink-duration.ts';
import type { Hint } from '../parse/query-nodes.ts';
import type { Source } from './scope.ts';

/** What a STATE_TTL hint says of an input, which it names by its table. */
export function stateTtlOf(hints: readonly Hint[], { columns }: Source): number | undefined {
  const table = columns[0]?.table;
  if (!columns.every((column) => column.table === table)) return undefined;
  const option = hints
    .flatMap(({ name, options }) => (name === 'STATE_TTL' ? options : []))
    .findLast(({ key }) => key === table);
  return option && readDuration(option.value ?? '', 'STATE_TTL', option.at);
}
