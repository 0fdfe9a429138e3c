import type { Alias } from '../parse/query-nodes.ts';
import { columnOf, newField } from '../plan/expression.ts';
import { projected, type Relation } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import type { Source } from './scope.ts';

export function whole(relation: Relation): Source {
  return { relation, columns: relation.fields.map((field) => ({ field })) };
}

export function aliased({ relation, columns }: Source, alias: Alias | undefined, ownName?: string): Source {
  const names = alias?.columns;
  if (names && names.length !== columns.length)
    throw new SqlError(
      `${alias.name.text} has ${columns.length} columns, and ${names.length} names are given.`,
      alias.at,
    );
  const table = alias?.name.text ?? ownName;
  return {
    relation,
    columns: columns.map(({ field }, i) => ({ table, field: names ? { ...field, name: names[i].text } : field })),
  };
}

/** The same rows with new columns, so that a plan can be used twice. */
export function renamed(relation: Relation, names: readonly string[] = []): Relation {
  const fields = relation.fields.map(({ name, type }, i) => newField(names[i] ?? name, type));
  return projected(relation, fields, new Map(fields.map(({ id }, i) => [id, columnOf(relation.fields[i])])));
}
