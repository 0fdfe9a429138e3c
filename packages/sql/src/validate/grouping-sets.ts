import type { Expression as ExpressionNode } from '../parse/expression-nodes.ts';
import type { GroupItem } from '../parse/query-nodes.ts';
import { type Span, SqlError } from '../sql-error.ts';

const MAX_GROUPING_SETS = 4096;

type Sets = ExpressionNode[][];

/** The sets of keys that a GROUP BY stands for. A plain one has one. */
export function groupingSetsOf(items: readonly GroupItem[]): Sets {
  return items.reduce<Sets>((sets, item) => product(sets, setsOf(item), item.at), [[]]);
}

function setsOf(item: GroupItem): Sets {
  switch (item.kind) {
    case 'group-list':
      return groupingSetsOf(item.items);
    case 'grouping-sets':
      return item.items.flatMap(setsOf);
    case 'rollup':
      return [...item.items.flatMap((_, i) => groupingSetsOf(item.items.slice(0, item.items.length - i))), []];
    case 'cube':
      return item.items.reduce<Sets>((sets, part) => product(sets, [...setsOf(part), []], item.at), [[]]);
    default:
      return [[item]];
  }
}

function product(left: Sets, right: Sets, at: Span): Sets {
  if (left.length * right.length > MAX_GROUPING_SETS)
    throw new SqlError(`A query has at most ${MAX_GROUPING_SETS} grouping sets.`, at);
  return left.flatMap((first) => right.map((second) => [...first, ...second]));
}
