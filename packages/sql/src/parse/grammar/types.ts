import { SqlError } from '../../sql-error.ts';
import type { FieldNode, TypeName, TypeNode } from '../expression-nodes.ts';
import { chain, choice, expecting, list, listInParentheses, meaning, node, oneOf, only, optional } from '../syntax.ts';
import { phrase, reference, refuse, rule, when, type Suffix, type Syntax } from '../syntax.ts';
import { is } from '../tokens.ts';
import { name, wholeNumber } from './basics.ts';
import { intervalQualifier } from './literals.ts';
import { string } from './strings.ts';

const inner = reference<TypeNode>('type');

const simpleName = meaning<TypeName>({
  'CHAR VARYING': 'VARCHAR',
  'CHARACTER VARYING': 'VARCHAR',
  'BINARY VARYING': 'VARBINARY',
  'DOUBLE PRECISION': 'DOUBLE',
  ...{ CHARACTER: 'CHAR', INTEGER: 'INT', DEC: 'DECIMAL', NUMERIC: 'DECIMAL', REAL: 'FLOAT' },
  ...Object.fromEntries(
    (
      `CHAR VARCHAR STRING BINARY VARBINARY BYTES BOOLEAN NULL VARIANT TINYINT SMALLINT INT BIGINT FLOAT DOUBLE DECIMAL
      DATE TIME TIMESTAMP TIMESTAMP_LTZ`.split(/\s+/) as TypeName[]
    ).map((type) => [type, type]),
  ),
});

const PARAMETER_COUNTS: Partial<Record<TypeName, number>> = {
  ...{ CHAR: 1, VARCHAR: 1, BINARY: 1, VARBINARY: 1 },
  ...{ DECIMAL: 2, TIME: 1, TIMESTAMP: 1, TIMESTAMP_LTZ: 1 },
};

const zone = choice<'local' | 'none'>(
  node([phrase('WITH LOCAL'), 'TIME ZONE'], () => 'local'),
  node([phrase('WITHOUT TIME'), 'ZONE'], () => 'none'),
  refuse('WITH TIME ZONE', 'WITH TIME ZONE is not supported. Use TIMESTAMP_LTZ.'),
);

type Bare = Pick<TypeNode, 'name'> & Partial<TypeNode>;

const simple: Syntax<Bare> = node(
  [simpleName, optional(listInParentheses(wholeNumber)), optional(zone)],
  (type, parameters = [], zoned, at) => {
    const most = PARAMETER_COUNTS[type] ?? 0;
    if (parameters.length > most) {
      throw new SqlError(`${type} takes ${['no parameters', 'one parameter', 'two parameters'][most]}.`, at);
    }
    if (zoned && type !== 'TIMESTAMP' && !(type === 'TIME' && zoned === 'none')) {
      throw new SqlError(`${type} has no time zone.`, at);
    }
    return { name: zoned === 'local' ? 'TIMESTAMP_LTZ' : type, parameters };
  },
);

const field: Syntax<FieldNode> = node([name, inner, optional(string)], (called, type, comment, at) => ({
  name: called,
  type,
  comment,
  at,
}));
const fields = choice<FieldNode[]>(
  only('<', list(field), '>'),
  listInParentheses(field),
  node(['<>'], () => []),
);
const collection = oneOf('ARRAY', 'MULTISET');

const bare = expecting<Bare>(
  'a type',
  simple,
  node([collection, '<', inner, '>'], (type, element) => ({ name: type, element })),
  node(['MAP <', inner, ',', inner, '>'], (key, value) => ({ name: 'MAP', key, value })),
  node(['ROW', fields], (found) => ({ name: 'ROW', fields: found })),
  node(['INTERVAL', intervalQualifier], (qualifier) => ({ name: 'INTERVAL', qualifier })),
  refuse('RAW', 'The type RAW holds Java objects, and is not supported.'),
);

const suffix = choice<Suffix<TypeNode>>(
  node([phrase('NOT NULL')], () => (type, at) => ({ ...type, nullable: false, at })),
  // JSON_VALUE(… RETURNING INT NULL ON EMPTY)
  when(
    (peek) => is(peek(1), 'NULL') && !is(peek(2), 'ON'),
    node(['NULL'], () => (type, at) => ({ ...type, at })),
  ),
  when(
    (peek) => is(peek(1), 'ARRAY', 'MULTISET'),
    node([collection], (type) => (element, at) => ({ name: type, parameters: [], nullable: true, element, at })),
  ),
);

export const typeRule: Syntax<TypeNode> = rule(
  'type',
  chain<TypeNode>(
    node([bare], (type, at) => ({ parameters: [], nullable: true, ...type, at })),
    suffix,
  ),
);
