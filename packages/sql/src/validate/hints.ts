import { readDuration } from '../flink-duration.ts';
import type { Hint } from '../parse/query-nodes.ts';
import type { Both, JoinHint, LookupRetry, Side } from '../plan/joins.ts';
import { SqlError } from '../sql-error.ts';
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

const JOIN_HINTS = new Map<string, JoinHint['strategy']>([
  ['BROADCAST', 'broadcast'],
  ['NEST_LOOP', 'broadcast'],
  ['SHUFFLE_HASH', 'hash'],
  ['SHUFFLE_MERGE', 'sort-merge'],
]);

/** The first that names a side of the join. `names` are those that each side goes by. */
export function joinHintOf(hints: readonly Hint[], names: Both<readonly unknown[]>): JoinHint | undefined {
  for (const { name, args } of hints) {
    const strategy = JOIN_HINTS.get(name);
    const side = args.map(({ text }) => names.findIndex((own) => own.includes(text))).find((side) => side >= 0);
    if (strategy && side !== undefined) return { strategy, side: side as Side };
  }
  return undefined;
}

const RETRY_OPTIONS = ['retry-predicate', 'retry-strategy', 'fixed-delay', 'max-attempts'];

/** What a LOOKUP hint says of a key that is not found, in the table that has one of these names. */
export function lookupRetryOf(hints: readonly Hint[], names: readonly unknown[]): LookupRetry | undefined {
  const valueOf = ({ options }: Hint, name: string): string | undefined =>
    options.findLast(({ key }) => key === name)?.value;
  const hint = hints.find((each) => {
    const table = each.name === 'LOOKUP' && valueOf(each, 'table');
    return table && names.includes(table.split('.').at(-1));
  });
  if (!hint?.options.some(({ key }) => RETRY_OPTIONS.includes(key))) return undefined;
  const [predicate, strategy, delay, attempts = ''] = RETRY_OPTIONS.map((name) => valueOf(hint, name)?.toLowerCase());
  if (predicate !== 'lookup_miss' || strategy !== 'fixed_delay' || !delay || !/^[1-9]\d*$/.test(attempts))
    throw new SqlError(
      "To retry, LOOKUP needs all of 'retry-predicate' = 'lookup_miss', 'retry-strategy' = 'fixed_delay', " +
        "a 'fixed-delay' such as '10s', and a 'max-attempts' of 1 or more.",
      hint.at,
    );
  return { delay: readDuration(delay, 'The fixed-delay of LOOKUP', hint.at), retries: Number(attempts) };
}
