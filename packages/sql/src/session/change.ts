// DROP, ALTER and USE.

import { alteredTable, redescribed } from '../catalog/alter-table.ts';
import { type CatalogObject, DEFAULT_DATABASE, startsWith } from '../catalog/catalog.ts';
import type { Namespace } from '../catalog/namespace.ts';
import type { Alter, Drop, Use } from '../parse/statement-nodes.ts';
import { SqlError } from '../sql-error.ts';
import type { StatementContext } from './context.ts';
import { functionOf } from './create-function.ts';
import { soundTable } from './create-table.ts';
import { defaultDatabaseOf, viewOf } from './create.ts';

export function use({ object, name }: Use, { namespace }: StatementContext): void {
  const { path, options } = namespace.require(object, name);
  const database = path[0] === DEFAULT_DATABASE[0] ? DEFAULT_DATABASE[1] : defaultDatabaseOf(options);
  namespace.current = object === 'catalog' ? [...path, database] : path;
}

function targetOf(
  { object: kind, name, temporary, system, ifExists }: Drop | Alter,
  namespace: Namespace,
): CatalogObject | undefined {
  const path = system ? name.parts : namespace.pathOf(kind, name);
  const written = name.parts.join('.');
  if (!temporary && namespace.temporary.get(kind, path)) {
    throw new SqlError(`${written} is temporary. To drop it, write DROP TEMPORARY ${kind.toUpperCase()}.`, name.at);
  }
  const found = namespace.holder(temporary).get(kind, path);
  if (found?.kind === kind) return found;
  if (found) throw new SqlError(`${written} is a ${found.kind}, not a ${kind}.`, name.at);
  if (ifExists) return undefined;
  namespace.require(kind, name);
  throw new SqlError(
    `${written} is not a ${temporary ? 'temporary ' : 'lasting '}${system ? 'system ' : ''}${kind}.`,
    name.at,
  );
}

export function drop(statement: Drop, { namespace }: StatementContext): void {
  const target = targetOf(statement, namespace);
  if (!target) return;
  const { kind, path } = target;
  if (kind !== 'catalog' && kind !== 'database')
    return namespace.holder(statement.temporary).change({ remove: [target] });
  if (startsWith(namespace.current, path) || startsWith(DEFAULT_DATABASE, path)) {
    throw new SqlError(`The ${kind} that is in use, and the default one, cannot be dropped.`, statement.name.at);
  }
  const remove = namespace.lasting.all().filter((object) => startsWith(object.path, path));
  if (kind === 'database' && remove.length > 1 && !statement.cascade) {
    throw new SqlError(`${path[1]} is not empty. To drop all that is in it too, add CASCADE.`, statement.name.at);
  }
  namespace.lasting.change({ remove });
}

export async function alter(statement: Alter, context: StatementContext): Promise<void> {
  const { namespace } = context;
  const { action, temporary } = statement;
  const target = targetOf(statement, namespace);
  if (!target) return;
  const altered = await alteredObject(target, statement, context);
  const holder = namespace.holder(temporary);
  if (holder.get(target.kind, target.path) !== target)
    throw new SqlError('Another session has just changed it. Try again.');
  if (action.kind !== 'rename') return holder.change({ put: [altered] });
  const path = namespace.newPath(target.kind, {
    ...action.to,
    parts: namespace.pathOf(target.kind, action.to, target.path),
  });
  if (holder.get(target.kind, path)) throw new SqlError(`The name ${path[2]} is taken.`, action.to.at);
  holder.change({ remove: [target], put: [{ ...altered, path }] });
}

async function alteredObject(
  target: CatalogObject,
  { action, name, at }: Alter,
  context: StatementContext,
): Promise<CatalogObject> {
  switch (target.kind) {
    case 'table': {
      const table = alteredTable(target.table, action, context.script, at);
      return { ...target, table: await context.compiler.run((validation) => soundTable(table, name, validation)) };
    }
    case 'view':
      return action.kind === 'query' ? { ...target, ...(await viewOf(target.path, action.query, context)) } : target;
    case 'function':
      return action.kind === 'body' ? functionOf(target.path, action.body, context) : target;
    default:
      return redescribed(target, action);
  }
}
