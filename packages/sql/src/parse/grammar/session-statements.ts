import type { IToken } from 'chevrotain';
import { SqlError } from '../../sql-error.ts';
import type { Identifier } from '../expression-nodes.ts';
import type { Describe, Show, Statement } from '../statement-nodes.ts';
import {
  choice,
  expecting,
  flag,
  many,
  meaning,
  node,
  oneOf,
  only,
  optional,
  phrase,
  refuse,
  rule,
  token,
  when,
} from '../syntax.ts';
import type { Gate, Syntax } from '../syntax.ts';
import { AnyWord, Digits, endOf, is, keywordType, Numeral } from '../tokens.ts';
import { identifier } from './basics.ts';
import { foreignObjects } from './create.ts';
import { string } from './strings.ts';

const piece = rule(
  'settingPiece',
  choice<IToken>(...[AnyWord, Numeral, Digits, ...['.', '-', '/'].map(keywordType)].map(token)),
);
const touching: Gate = (peek) => peek(1).startOffset === endOf(peek(0));

/** Older scripts write `SET parallelism.default = 2`. */
const settingText = expecting(
  'a string',
  string,
  node([piece, many(when(touching, piece))], (first, rest) => [first, ...rest].map(({ image }) => image).join('')),
);
const setting = node([settingText, '=', settingText], (key, value, at) => ({ key, value, at }));

/** A last word is the object's name, even if it could be a keyword. */
const beforeName = <T>(words: Syntax<T>): Syntax<T | undefined> =>
  optional(when((peek) => !is(peek(2), 'EOF', '.'), words));

const like: Syntax<Show['like']> = node([flag('NOT'), oneOf('LIKE', 'ILIKE'), string], (negated, word, pattern) => ({
  pattern,
  negated,
  ignoreCase: word === 'ILIKE',
}));
const within = node([oneOf('FROM', 'IN'), identifier], (_, place) => place);
const showable = oneOf('CATALOGS', 'DATABASES', 'TABLES', 'VIEWS', 'COLUMNS', 'FUNCTIONS', 'USER FUNCTIONS', 'JOBS');

const shown = expecting<Statement>(
  'CATALOGS, DATABASES, TABLES, VIEWS, COLUMNS, FUNCTIONS, JOBS, CURRENT or CREATE',
  node(['CURRENT', oneOf('CATALOG', 'DATABASE')], (object, at) => ({ kind: 'show', what: `CURRENT ${object}`, at })),
  node(
    ['CREATE', choice(meaning({ CATALOG: 'catalog', TABLE: 'table', VIEW: 'view' }), ...foreignObjects), identifier],
    (object, name, at) => ({ kind: 'show-create', object, name, at }),
  ),
  node([showable, optional(within), optional(like)], (what, from, filter, at) => {
    if (what === 'COLUMNS' && !from) throw new SqlError('Name the table: SHOW COLUMNS FROM t.', at);
    if (from && (what === 'CATALOGS' || what === 'JOBS')) throw new SqlError(`SHOW ${what} takes no FROM.`, from.at);
    return { kind: 'show', what, from, like: filter, at };
  }),
  ...['MODULES', 'FULL MODULES', 'JARS', 'PARTITIONS', 'PROCEDURES', 'MODELS', 'MATERIALIZED TABLES'].map((what) =>
    refuse(what, `SHOW ${what} is not supported.`),
  ),
);

const describable = choice<Describe['object']>(
  meaning({
    CATALOG: 'catalog',
    DATABASE: 'database',
    TABLE: 'table',
    VIEW: 'table',
    FUNCTION: 'function',
    JOB: 'job',
  }),
  ...foreignObjects,
);
const jobId: Syntax<Identifier> = node([string], (id, at) => ({ kind: 'identifier', parts: [id], at }));

export const sessionStatement: Syntax<Statement> = rule(
  'sessionStatement',
  choice<Statement>(
    node(['SET', optional(setting)], (option, at) => ({ kind: 'set', option, at })),
    node(['RESET', optional(settingText)], (key, at) => ({ kind: 'reset', key, at })),
    node(
      ['USE', beforeName(choice(oneOf('CATALOG'), refuse('MODULES', 'USE MODULES is not supported.'))), identifier],
      (catalog, name, at) => ({ kind: 'use', object: catalog ? 'catalog' : 'database', name, at }),
    ),
    node(['SHOW', shown], (statement, at) => ({ ...statement, at })),
    node(
      [oneOf('DESCRIBE', 'DESC'), beforeName(describable), beforeName(only('EXTENDED')), choice(identifier, jobId)],
      (_, object = 'table', extended, name, at) => ({
        kind: 'describe',
        object,
        name,
        extended: extended !== undefined,
        at,
      }),
    ),
    node(['STOP JOB', string, flag(phrase('WITH SAVEPOINT')), flag('WITH DRAIN')], (id, savepoint, drain, at) => {
      if (drain && !savepoint) throw new SqlError('WITH DRAIN needs WITH SAVEPOINT before it.', at);
      return { kind: 'stop-job', id, savepoint, drain, at };
    }),
  ),
);
