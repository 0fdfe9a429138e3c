// SHOW and DESCRIBE, with Flink's columns.

import type { ObjectOf } from '../catalog/catalog.ts';
import { AGGREGATES, SCALARS, TABLE_FUNCTIONS } from '../functions/built-in.ts';
import { usageOf } from '../functions/user.ts';
import type { Identifier } from '../parse/expression-nodes.ts';
import { parseQuery } from '../parse/parse.ts';
import type { Describe, Show, ShowCreate } from '../parse/statement-nodes.ts';
import { propertiesOf } from '../plan/properties.ts';
import { literal } from '../plan/expression.ts';
import { SqlError } from '../sql-error.ts';
import { shownOptions } from '../tables/options.ts';
import { describeType, quoteName, STRING, withNullable } from '../types/sql-type.ts';
import { resolveCall } from '../validate/calls.ts';
import { scanOf, validateQuery } from '../validate/index.ts';
import { within } from '../validate/table.ts';
import type { StatementContext } from './context.ts';
import { createStatementOf, extrasOf } from './ddl-text.ts';
import { type Cell, type Outcome, rowsOf, textResult } from './outcome.ts';

type Rows = Outcome & { kind: 'rows' };

const BUILT_IN = [SCALARS, AGGREGATES, TABLE_FUNCTIONS]
  .flatMap((functions) => [...functions])
  .filter(([name]) => /^[A-Z]\w*$/.test(name));

/** For completion. */
export const builtInFunctions = (): { name: string; usage: string }[] =>
  BUILT_IN.map(([name, { usage }]) => ({ name, usage }));

export async function show(statement: Show, context: StatementContext): Promise<Outcome> {
  if (statement.what === 'JOBS') return { kind: 'describe-jobs' };
  const all = await listed(statement, context);
  if (!statement.like) return all;
  const { pattern, negated, ignoreCase } = statement.like;
  return context.compiler.run((validation) => {
    const operand = (text: string): ReturnType<typeof literal> =>
      literal(ignoreCase ? text.toLowerCase() : text, STRING);
    const matches = (name: Cell): boolean => {
      const test = resolveCall('LIKE', [operand(String(name)), operand(pattern)], validation);
      return test.kind === 'literal' && test.value === true;
    };
    return { ...all, rows: all.rows.filter(([name]) => matches(name) !== negated) };
  });
}

function listed({ what, from }: Show, context: StatementContext): Rows | Promise<Rows> {
  const { namespace } = context;
  const names = (heading: string, found: readonly string[]): Rows =>
    rowsOf(
      [`${heading} name`],
      found.map((name) => [name]),
    );
  const database = (): readonly string[] => (from ? namespace.require('database', from).path : namespace.current);
  switch (what) {
    case 'CATALOGS':
      return names('catalog', namespace.namesIn([], 'catalog'));
    case 'CURRENT CATALOG':
      return names('current catalog', [namespace.current[0]]);
    case 'DATABASES':
      return names(
        'database',
        namespace.namesIn(from ? namespace.require('catalog', from).path : [namespace.current[0]], 'database'),
      );
    case 'CURRENT DATABASE':
      return names('current database', [namespace.current[1]]);
    case 'TABLES':
      return names('table', namespace.namesIn(database(), 'table', 'view'));
    case 'VIEWS':
      return names('view', namespace.namesIn(database(), 'view'));
    case 'USER FUNCTIONS':
      return names('function', namespace.namesIn(database(), 'function'));
    case 'FUNCTIONS':
      return names(
        'function',
        [...BUILT_IN.map(([name]) => name), ...namespace.namesIn(database(), 'function')].sort(),
      );
    default:
      return columnsOf(namespace.require('table', from!), context);
  }
}

export async function columnsOf(
  object: ObjectOf<'table' | 'view'>,
  { compiler }: Pick<StatementContext, 'compiler'>,
): Promise<Rows> {
  const table = object.kind === 'table' ? object.table : undefined;
  const everything = `TABLE ${object.path.map(quoteName).join('.')}`;
  const relation = await compiler.run((validation) =>
    table
      ? scanOf(table, validation, false)
      : within(object.path[2], () => validateQuery(parseQuery(everything), validation)),
  );
  const { roles } = propertiesOf(relation);
  const hasComments = table?.columns.some(({ comment }) => comment !== undefined);
  const rows = relation.fields.map(({ id, name, type }, i): Cell[] => {
    const role = roles.get(id)?.kind;
    const mark = role === 'eventTime' ? ' *ROWTIME*' : role === 'processingTime' ? ' *PROCTIME*' : '';
    return [
      name,
      describeType(withNullable(type, true)) + mark,
      type.nullable,
      table?.primaryKey?.includes(name) ? `PRI(${table.primaryKey.join(', ')})` : null,
      (table && extrasOf(table.columns[i])) ?? null,
      table?.watermark?.column === name ? table.watermark.expression : null,
      ...(hasComments ? [table?.columns[i].comment ?? null] : []),
    ];
  });
  return rowsOf(['name', 'type', 'null', 'key', 'extras', 'watermark', ...(hasComments ? ['comment'] : [])], rows);
}

export function showCreate({ object: kind, name }: ShowCreate, { namespace }: StatementContext): Outcome {
  const object = namespace.require(kind, name);
  if (object.kind !== kind)
    throw new SqlError(`This is a ${object.kind}. Use SHOW CREATE ${object.kind.toUpperCase()}.`, name.at);
  return textResult(createStatementOf(object, namespace.temporary.get(kind, object.path) === object));
}

export async function describe(
  { object: kind, name, extended }: Describe,
  context: StatementContext,
): Promise<Outcome> {
  const { namespace, compiler, script } = context;
  if (kind === 'job') return { kind: 'describe-jobs', id: name.parts[0] };
  if (kind === 'table' && script[name.at.start] === "'") {
    const table = await compiler.run(({ catalog }) => catalog.tableOfFile(name.parts[0]));
    return columnsOf({ kind, path: name.parts, table }, context);
  }
  if (kind === 'table') return columnsOf(namespace.require('table', name), context);
  const facts = (rows: Cell[][]): Outcome => rowsOf(['info name', 'info value'], rows);
  if (kind === 'function') return facts(functionFacts(name, context));
  const { path, comment, options } = namespace.require(kind, name);
  const more = Object.entries(shownOptions(extended ? options : {})).map(([key, value]) => [`option:${key}`, value]);
  return facts([['name', path.at(-1)!], ['comment', comment ?? ''], ...more]);
}

function functionFacts(name: Identifier, { namespace }: StatementContext): Cell[][] {
  const builtIn = BUILT_IN.find(([known]) => known === name.parts.join('.').toUpperCase());
  if (builtIn)
    return [
      ['is system function', 'true'],
      ['signature', builtIn[1].usage],
    ];
  const { path, signature, reference } = namespace.require('function', name);
  return [
    ['is system function', String(path.length === 1)],
    ['signature', usageOf({ name: path.at(-1)!, signature })],
    ['kind', signature.kind],
    ['returns', describeType(signature.result)],
    ['module', reference ? `${reference.module}#${reference.name}` : null],
  ];
}
