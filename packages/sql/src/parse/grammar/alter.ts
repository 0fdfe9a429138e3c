import type { Name } from '../expression-nodes.ts';
import type { AlterAction, ObjectKind, Statement } from '../statement-nodes.ts';
import { SqlError } from '../../sql-error.ts';
import {
  choice,
  listInParentheses,
  meaning,
  node,
  oneOf,
  only,
  optional,
  phrase,
  refuse,
  rule,
  when,
  type Syntax,
} from '../syntax.ts';
import { is } from '../tokens.ts';
import { identifier, name, names, options, query } from './basics.ts';
import { foreignObjects, functionBody, lifetime, requireLifetime } from './create.ts';
import { string } from './strings.ts';
import { distribution, element, gather } from './table-elements.ts';

const objectKind = choice<ObjectKind>(
  meaning({ CATALOG: 'catalog', DATABASE: 'database', TABLE: 'table', VIEW: 'view', FUNCTION: 'function' }),
  ...foreignObjects,
);

const target = rule(
  'changedObject',
  node([lifetime, objectKind, optional(phrase('IF EXISTS')), identifier], (life, object, lenient, called, at) => {
    requireLifetime(object, life, at);
    return { ...life, object, ifExists: lenient !== undefined, name: called };
  }),
);

export const drop: Syntax<Statement> = node(
  ['DROP', target, optional(oneOf('RESTRICT', 'CASCADE'))],
  (found, mode, at) => {
    if (mode && found.object !== 'database') throw new SqlError(`${mode} is only for DROP DATABASE.`, at);
    return { kind: 'drop', ...found, cascade: mode === 'CASCADE', at };
  },
);

const position = choice<{ after?: Name }>(
  node(['FIRST'], () => ({})),
  node(['AFTER', name], (after) => ({ after })),
);
const placed = node([element, optional(position)], (found, place) => ({
  ...found,
  position: place && found.column && { column: found.column.name.text, ...place },
}));
const partitions = when(
  (peek) => is(peek(1), 'PARTITION') && is(peek(2), '('),
  refuse('PARTITION', 'Partitions are found in the files, and cannot be altered.'),
);

const change = choice<(kind: 'add' | 'modify') => AlterAction>(
  when(
    (peek) => is(peek(1), 'DISTRIBUTION') && is(peek(2), 'BY', 'INTO'),
    node(['DISTRIBUTION', distribution], (found) => () => ({ kind: 'distribute', distribution: found })),
  ),
  partitions,
  node(
    [
      choice(
        listInParentheses(placed),
        node([placed], (single) => [single]),
      ),
    ],
    (elements) => (kind) => ({
      kind,
      ...gather(elements),
      positions: elements.flatMap((found) => found.position ?? []),
    }),
  ),
);

const dropped = choice<AlterAction>(
  node([phrase('PRIMARY KEY')], () => ({ kind: 'drop-primary-key' })),
  node(['CONSTRAINT', name], (constraint) => ({ kind: 'drop-primary-key', constraint })),
  node([phrase('WATERMARK')], () => ({ kind: 'drop-watermark' })),
  node([phrase('DISTRIBUTION')], () => ({ kind: 'drop-distribution' })),
  partitions,
  node(
    [
      choice(
        names,
        node([name], (single) => [single]),
      ),
    ],
    (columns) => ({ kind: 'drop-columns', columns }),
  ),
);

const renamed = choice<AlterAction>(
  node([phrase('TO'), identifier], (to) => ({ kind: 'rename', to })),
  node([name, 'TO', name], (column, to) => ({ kind: 'rename-column', column, to })),
);

const action = choice<AlterAction>(
  only('RENAME', renamed),
  node(['SET', options], (given) => ({ kind: 'set', options: given })),
  node(['RESET', listInParentheses(string)], (keys) => ({ kind: 'reset', keys })),
  node(['COMMENT', string], (comment) => ({ kind: 'comment', comment })),
  node([meaning({ ADD: 'add', MODIFY: 'modify' }), change], (kind, make) => make(kind)),
  only('DROP', dropped),
  when(
    (peek) => peek(2).image.startsWith("'"),
    node([functionBody], (body) => ({ kind: 'body', body })),
  ),
  node(['AS', query], (found) => ({ kind: 'query', query: found })),
);

const ALLOWED: Readonly<Record<ObjectKind, (kind: AlterAction['kind']) => boolean>> = {
  catalog: (kind) => ['set', 'reset', 'comment'].includes(kind),
  database: (kind) => ['set', 'reset', 'comment'].includes(kind),
  view: (kind) => ['rename', 'query'].includes(kind),
  function: (kind) => kind === 'body',
  table: (kind) => kind !== 'body' && kind !== 'query',
};

export const alter: Syntax<Statement> = rule(
  'alter',
  node(['ALTER', target, action], (found, done, at) => {
    if (!ALLOWED[found.object](done.kind)) throw new SqlError(`A ${found.object} cannot be altered in this way.`, at);
    return { kind: 'alter', ...found, action: done, at };
  }),
);
