import type { Frame, FrameBound, OrderItem, WindowSpec } from '../expression-nodes.ts';
import { choice, list, node, oneOf, only, optional, phrase, rule, when, type Syntax } from '../syntax.ts';
import { is } from '../tokens.ts';
import { arithmetic, expression, expressions, name } from './basics.ts';

export const orderItem: Syntax<OrderItem> = rule(
  'orderItem',
  node(
    [expression, optional(oneOf('ASC', 'DESC')), optional('NULLS', oneOf('FIRST', 'LAST'))],
    (key, direction, nulls, at) => ({ expression: key, descending: direction === 'DESC', nulls, at }),
  ),
);

export const orderBy = only('ORDER BY', list(orderItem));
export const partitionBy = only('PARTITION BY', expressions);

const side = oneOf('PRECEDING', 'FOLLOWING');
const bound: Syntax<FrameBound> = rule(
  'frameBound',
  choice<FrameBound>(
    node([phrase('CURRENT ROW')], (at) => ({ side: 'CURRENT ROW', at })),
    node([phrase('UNBOUNDED'), side], (found, at) => ({ side: found, at })),
    node([arithmetic, side], (offset, found, at) => ({ side: found, offset, at })),
  ),
);

const bounds = choice<Pick<Frame, 'start' | 'end'>>(
  node(['BETWEEN', bound, 'AND', bound], (start, end) => ({ start, end })),
  node([bound], (start, at) => ({ start, end: { side: 'CURRENT ROW', at } })),
);
const frame: Syntax<Frame> = node([oneOf('ROWS', 'RANGE'), bounds], (unit, found, at) => ({ unit, ...found, at }));
const baseWindow = when((peek) => !is(peek(1), 'PARTITION', 'ROWS', 'RANGE'), name);

export const windowSpec: Syntax<WindowSpec> = rule(
  'windowSpec',
  node(
    ['(', optional(baseWindow), optional(partitionBy), optional(orderBy), optional(frame), ')'],
    (base, keys = [], order = [], found, at) => ({ base, partitionBy: keys, orderBy: order, frame: found, at }),
  ),
);

export const over = only(
  'OVER',
  choice<WindowSpec>(
    windowSpec,
    node([name], (base, at) => ({ base, partitionBy: [], orderBy: [], at })),
  ),
);
