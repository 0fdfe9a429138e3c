import { SqlError } from '../../sql-error.ts';
import type { Name } from '../expression-nodes.ts';
import type {
  ColumnDefinition,
  Distribution,
  PrimaryKey,
  TableElements,
  WatermarkDefinition,
} from '../statement-nodes.ts';
import {
  choice,
  expecting,
  flag,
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
import { expression, name, names, wholeNumber } from './basics.ts';
import { string } from './strings.ts';
import { typeRule } from './types.ts';

/** One entry of a table's definition. A column with its own PRIMARY KEY is two things. */
export interface Element {
  readonly column?: ColumnDefinition;
  readonly watermark?: WatermarkDefinition;
  readonly primaryKey?: PrimaryKey;
}

export const comment = optional('COMMENT', string);

const constraintName = optional('CONSTRAINT', name);
const notEnforced = expecting('NOT ENFORCED, since keys are trusted and not checked', only('NOT ENFORCED'));
const keyWords = choice(only('PRIMARY KEY'), refuse('UNIQUE', 'UNIQUE constraints are not supported.'));
const columnKey = node([constraintName, keyWords, notEnforced], (called, _, __, at) => ({ name: called, at }));
const metadata = node(['METADATA', optional('FROM', string), flag('VIRTUAL')], (key, virtual) => ({ key, virtual }));

const columnBody = expecting<(called: Name) => Element>(
  'a type',
  node(['AS', expression, comment], (value, note, { end }) => (called) => ({
    column: { kind: 'computed', name: called, expression: value, comment: note, at: { start: called.at.start, end } },
  })),
  node([typeRule, optional(metadata), optional(columnKey), comment], (type, source, key, note, { end }) => (called) => {
    const column = { name: called, type, comment: note, at: { start: called.at.start, end } };
    return {
      column: source ? { kind: 'metadata', ...column, ...source } : { kind: 'physical', ...column },
      primaryKey: key && { ...key, columns: [called] },
    };
  }),
);

export const element: Syntax<Element> = rule(
  'tableElement',
  expecting<Element>(
    'a column, a watermark or a primary key',
    node([phrase('WATERMARK FOR'), name, 'AS', expression], (column, value, at) => ({
      watermark: { column, expression: value, at },
    })),
    when(
      (peek) => is(peek(1), 'CONSTRAINT') || (is(peek(1), 'PRIMARY', 'UNIQUE') && is(peek(2), 'KEY', '(')),
      node([constraintName, keyWords, names, notEnforced], (called, _, columns, __, at) => ({
        primaryKey: { name: called, columns, at },
      })),
    ),
    node([name, columnBody], (called, make) => make(called)),
  ),
);

export function gather(elements: readonly Element[]): TableElements {
  const [watermark, secondWatermark] = elements.flatMap((found) => found.watermark ?? []);
  const [primaryKey, secondKey] = elements.flatMap((found) => found.primaryKey ?? []);
  if (secondWatermark) throw new SqlError('A table has at most one watermark.', secondWatermark.at);
  if (secondKey)
    throw new SqlError(
      'A table has at most one primary key. For several columns, write PRIMARY KEY (a, b).',
      secondKey.at,
    );
  return { columns: elements.flatMap((found) => found.column ?? []), watermark, primaryKey };
}

const buckets = only('INTO', wholeNumber, 'BUCKETS');

/** What follows DISTRIBUTED or DISTRIBUTION. */
export const distribution: Syntax<Distribution> = rule(
  'distribution',
  choice<Distribution>(
    node(['BY', optional(oneOf('HASH', 'RANGE')), names, optional(buckets)], (algorithm, columns, count, at) => ({
      algorithm,
      columns,
      buckets: count,
      at,
    })),
    node([buckets], (count, at) => ({ columns: [], buckets: count, at })),
  ),
);
