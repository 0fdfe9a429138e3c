import type { Ordered, Query, Values, With } from '../parse/query-nodes.ts';
import { ColumnMaker } from '../plan/columns.ts';
import { columnOf, newField } from '../plan/expression.ts';
import { projected, type Relation } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import { converted } from './calls.ts';
import { bind } from './expression.ts';
import { renamed, whole } from './sources.ts';
import { sortKey } from './over.ts';
import type { Surroundings, Validation } from './scope.ts';
import { listedField, planSelect, type Sortable } from './select.ts';
import { commonTypes, planSetOperation } from './set-operations.ts';

/** The plan's fields are the query's columns, with their names. */
export function validateQuery(query: Query, validation: Validation): Relation {
  return planQuery(query, { validation, commonTables: new Map(), viewDepth: 0, plan: planQuery });
}

function planQuery(query: Query, around: Surroundings): Relation {
  switch (query.kind) {
    case 'select':
      return planSelect(query, [], around).relation;
    case 'values':
      return planValues(query, around);
    case 'set-operation':
      return planSetOperation(
        query,
        query.inputs.map((input) => planQuery(input, around)),
        around.validation,
      );
    case 'with':
      return planQuery(query.body, withCommonTables(query, around));
    case 'ordered':
      return planOrdered(query, around);
  }
}

function planValues({ rows: nodes, at }: Values, { validation, outer }: Surroundings): Relation {
  const scope = { validation, columns: [], outer };
  const given = nodes.map(({ values, at }) => ({ values: values.map((value) => bind(value, scope)), at }));
  const types = commonTypes(given, 'VALUES');
  const rows = given.map(({ values }) => values.map((value, i) => converted(value, types[i], validation)));
  return { kind: 'values', inputs: [], fields: types.map((type, i) => newField(`EXPR$${i}`, type)), rows, at };
}

function withCommonTables({ tables }: With, around: Surroundings): Surroundings {
  return tables.reduce((soFar, { name, columns, query, at }) => {
    const relation = planQuery(query, soFar);
    if (columns && columns.length !== relation.fields.length)
      throw new SqlError(
        `${name.text} has ${relation.fields.length} columns, and ${columns.length} names are given.`,
        at,
      );
    const named = columns
      ? renamed(
          relation,
          columns.map(({ text }) => text),
        )
      : relation;
    return { ...soFar, commonTables: new Map([...soFar.commonTables, [name.text, named]]) };
  }, around);
}

function planOrdered(node: Ordered, around: Surroundings): Relation {
  const { query, limit, offset = 0, at } = node;
  if (query.kind === 'with') return planOrdered({ ...node, query: query.body }, withCommonTables(query, around));
  const { relation, fields, orderBy } =
    query.kind === 'select' ? planSelect(query, node.orderBy, around) : byResults(node, around);
  const sort: Relation = { kind: 'sort', inputs: [relation], fields: relation.fields, orderBy, offset, limit, at };
  return fields.length === relation.fields.length ? sort : projected(sort, fields);
}

/** The order of anything but a SELECT sees only its results. */
function byResults({ query, orderBy: items }: Ordered, around: Surroundings): Sortable {
  const { relation, columns } = whole(planQuery(query, around));
  const maker = new ColumnMaker();
  const orderBy = items.map((item) => {
    const listed = listedField(item.expression, relation.fields);
    return sortKey(
      item,
      listed ? columnOf(listed) : maker.columnFor(bind(item.expression, { validation: around.validation, columns })),
    );
  });
  return { relation: maker.addTo(relation), fields: relation.fields, orderBy };
}
