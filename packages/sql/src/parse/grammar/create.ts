import { SqlError, type Span } from '../../sql-error.ts';
import type { CreateTable, FunctionBody, LikeOption, Statement } from '../statement-nodes.ts';
import {
  choice,
  flag,
  listInParentheses,
  many,
  meaning,
  node,
  oneOf,
  optional,
  phrase,
  refuse,
  rule,
  when,
} from '../syntax.ts';
import type { Syntax } from '../syntax.ts';
import { is } from '../tokens.ts';
import { identifier, name, names, options, query } from './basics.ts';
import { string } from './strings.ts';
import { comment, distribution, element, gather } from './table-elements.ts';

interface Lifetime {
  readonly temporary: boolean;
  readonly system: boolean;
}

export const lifetime: Syntax<Lifetime> = node([flag('TEMPORARY'), flag('SYSTEM')], (temporary, system) => ({
  temporary,
  system,
}));

/** Kinds of object that Flink has and millrace has not. */
export const foreignObjects = [
  refuse('MODEL', 'Models are not supported.'),
  refuse('MATERIALIZED', 'Materialized tables are not supported. Use CREATE TABLE … AS.'),
];

export function requireLifetime(object: string, { temporary, system }: Lifetime, at: Span): void {
  if (system && object !== 'function') throw new SqlError('Only a function can be SYSTEM.', at);
  if (temporary && (object === 'catalog' || object === 'database'))
    throw new SqlError(`A ${object} cannot be TEMPORARY.`, at);
}

const head = rule(
  'createdName',
  node([optional(phrase('IF NOT'), 'EXISTS'), identifier], (lenient, called) => ({
    name: called,
    ifNotExists: lenient !== undefined,
  })),
);
const withOptions = node([optional('WITH', options)], (found) => found ?? []);

const likeOption: Syntax<LikeOption> = node(
  [
    oneOf('INCLUDING', 'EXCLUDING', 'OVERWRITING'),
    oneOf('ALL', 'CONSTRAINTS', 'DISTRIBUTION', 'GENERATED', 'METADATA', 'OPTIONS', 'PARTITIONS', 'WATERMARKS'),
    optional(','),
  ],
  (strategy, feature, _, at) => ({ strategy, feature, at }),
);

const schema = choice<Partial<CreateTable>>(
  when(
    (peek) => is(peek(3), ',', ')'),
    node([names], (columnOrder) => ({ columnOrder })),
  ),
  node([listInParentheses(element)], gather),
);
const origin = choice<Partial<CreateTable>>(
  node(['LIKE', identifier, optional('(', many(likeOption), ')')], (table, found = [], at) => ({
    like: { table, options: found, at },
  })),
  node(['AS', query], (found) => ({ query: found })),
);

const table: Syntax<CreateTable> = rule(
  'createTable',
  node(
    [
      'TABLE',
      head,
      optional(schema),
      comment,
      optional('DISTRIBUTED', distribution),
      optional('PARTITIONED BY', names),
      withOptions,
      optional(origin),
    ],
    (named, elements, note, distributed, partitionedBy = [], given, from, at) => {
      const untyped = from?.query ? undefined : elements?.columnOrder?.[0];
      if (untyped) throw new SqlError(`The column ${untyped.text} needs a type.`, untyped.at);
      const rest = { comment: note, distribution: distributed, partitionedBy, options: given, at };
      return { kind: 'create-table', temporary: false, columns: [], ...named, ...elements, ...from, ...rest };
    },
  ),
);

export const functionBody: Syntax<FunctionBody> = node(
  [
    'AS',
    string,
    optional('LANGUAGE', name),
    optional(
      refuse('USING', "USING JAR is not supported. Write the function in TypeScript, and name it AS 'module#export'."),
    ),
  ],
  (reference, language, _, at) => ({ reference, language: language?.text.toUpperCase(), at }),
);

type Created = Extract<Statement, { ifNotExists: boolean }>;

const created = choice<Created>(
  table,
  node(['VIEW', head, optional(names), comment, 'AS', query], (named, columns, note, found, at) => ({
    kind: 'create-view',
    ...{ ...named, temporary: false, orReplace: false, columns, comment: note, query: found, at },
  })),
  node(['FUNCTION', head, functionBody], (named, body, at) => ({
    kind: 'create-function',
    ...named,
    temporary: false,
    system: false,
    body,
    at,
  })),
  node(
    [meaning({ CATALOG: 'create-catalog', DATABASE: 'create-database' }), head, comment, withOptions],
    (kind, named, note, given, at) => ({
      kind,
      ...{ ...named, comment: note, options: given, at },
    }),
  ),
  ...foreignObjects,
);

function replacing(found: CreateTable, replace: 'existing' | 'any'): CreateTable {
  if (!found.query || found.ifNotExists)
    throw new SqlError('REPLACE TABLE takes AS with a query, and no IF NOT EXISTS.', found.at);
  return { ...found, replace };
}

export const create: Syntax<Created> = rule(
  'create',
  choice<Created>(
    node(['REPLACE', table], (found, at) => replacing({ ...found, at }, 'existing')),
    node(['CREATE', flag('OR REPLACE'), lifetime, created], (orReplace, life, found, at) => {
      requireLifetime(found.kind.slice('create-'.length), life, at);
      const { temporary } = life;
      if (found.kind === 'create-view') return { ...found, temporary, orReplace, at };
      if (found.kind === 'create-table')
        return orReplace ? replacing({ ...found, temporary, at }, 'any') : { ...found, temporary, at };
      if (orReplace) throw new SqlError('OR REPLACE is only for tables and views.', at);
      return found.kind === 'create-function' ? { ...found, ...life, at } : { ...found, at };
    }),
  ),
);
