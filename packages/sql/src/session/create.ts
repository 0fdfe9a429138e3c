import type { CatalogObject, ObjectOf, Path } from '../catalog/catalog.ts';
import { optionsOf, requireDistinct, textOf } from '../catalog/define-table.ts';
import type { Namespace } from '../catalog/namespace.ts';
import type { Identifier } from '../parse/expression-nodes.ts';
import type { Query } from '../parse/query-nodes.ts';
import type { CreateNamespace, CreateView } from '../parse/statement-nodes.ts';
import { SqlError } from '../sql-error.ts';
import type { TableDefinition } from '../tables/definition.ts';
import { validateQuery } from '../validate/index.ts';
import type { StatementContext } from './context.ts';

export interface Manner {
  readonly name: Pick<Identifier, 'parts'> & Partial<Identifier>;
  readonly temporary?: boolean;
  readonly ifNotExists?: boolean;
  readonly replaces?: boolean;
}

/** False if it exists and may be left as it is. */
export function add(
  namespace: Namespace,
  object: CatalogObject,
  { name, temporary = false, ifNotExists, replaces }: Manner,
): boolean {
  const holder = namespace.holder(temporary);
  const existing = holder.get(object.kind, object.path);
  if (existing && ifNotExists) return false;
  if (existing && !(replaces && existing.kind === object.kind)) {
    throw new SqlError(`There is a ${existing.kind} ${name.parts.join('.')} already.`, name.at);
  }
  holder.change({ put: [object] });
  return true;
}

export function createNamespace(statement: CreateNamespace, { namespace }: StatementContext): void {
  const kind = statement.kind === 'create-catalog' ? 'catalog' : 'database';
  const options = optionsOf(statement.options);
  const path = namespace.newPath(kind, statement.name);
  if (kind === 'catalog' && options.type !== 'generic_in_memory') {
    throw new SqlError(
      "The only kind of catalog that is supported has 'type' = 'generic_in_memory'.",
      statement.name.at,
    );
  }
  const isNew = add(namespace, { kind, path, comment: statement.comment, options }, statement);
  if (isNew && kind === 'catalog') {
    namespace.lasting.change({ put: [{ kind: 'database', path: [...path, defaultDatabaseOf(options)], options: {} }] });
  }
}

export const defaultDatabaseOf = (options: TableDefinition['options']): string =>
  options['default-database'] ?? 'default';

export async function viewOf(
  path: Path,
  query: Query,
  { script, namespace, compiler }: StatementContext,
  columns?: readonly string[],
): Promise<ObjectOf<'view'>> {
  const { fields } = await compiler.run((validation) => validateQuery(query, validation));
  if (columns && columns.length !== fields.length) {
    throw new SqlError(`The view names ${columns.length} columns, and its query has ${fields.length}.`, query.at);
  }
  return { kind: 'view', path, query: textOf(query, script), columns, scope: namespace.current };
}

export async function createView(statement: CreateView, context: StatementContext): Promise<void> {
  const { name, query, columns, comment, orReplace } = statement;
  requireDistinct(columns ?? []);
  const view = await viewOf(
    context.namespace.newPath('view', name),
    query,
    context,
    columns?.map(({ text }) => text),
  );
  add(context.namespace, { ...view, comment }, { ...statement, replaces: orReplace });
}
