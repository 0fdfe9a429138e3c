import type { SqlContext } from '../../library.ts';
import { asCall, type Column, type ColumnId, columnOf, columnsIn, type Expression } from '../../plan/expression.ts';
import { type Join, type LookupJoin, RIGHT, type TemporalJoin } from '../../plan/joins.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { nodesOf, projected, type Relation, rewriteUp, withInputs } from '../../plan/relation.ts';
import { SqlError } from '../../sql-error.ts';
import { describeType } from '../../types/sql-type.ts';
import { natureOf } from '../../validate/table.ts';
import { TABLE_RULES } from '../tables.ts';
import { equalitiesOf, keyed } from './keys.ts';
import { asLookupJoin } from './lookup.ts';

/** Rows of which each replaces the one before it with the same key. */
interface Versions {
  readonly rows: Relation;
  /** Any of them will do. */
  readonly keys: readonly (readonly ColumnId[])[];
}

/** For a join with FOR SYSTEM_TIME AS OF. */
export function asOfJoin(join: Join, asOf: Expression, context: SqlContext): TemporalJoin | LookupJoin {
  const refuse = (reason: string): never => {
    throw new SqlError(`A join with FOR SYSTEM_TIME AS OF ${reason}`, join.at);
  };
  const [left, right] = join.inputs;
  if (join.type !== 'inner' && join.type !== 'left') refuse('can only be an INNER or a LEFT join');
  const role = asOf.kind === 'column' ? propertiesOf(left).roles.get(asOf.id)?.kind : undefined;
  const isNow = role === 'processingTime' || asCall(asOf, 'PROCTIME') !== undefined;
  if (!isNow && role !== 'eventTime')
    refuse('needs a time attribute of the left table: a column with a WATERMARK, or PROCTIME()');
  const lookup = isNow ? asLookupJoin(join, context) : undefined;
  if (lookup) return lookup;

  const { rows, keys } = versionsOf(asRead(right, context), isNow, refuse);
  if (keys.length === 0)
    refuse('needs a table with a PRIMARY KEY, or a view that keeps the last row of each key, with that key selected');
  const versioned = { ...join, inputs: [left, rows] as const };
  const equalities = equalitiesOf(versioned);
  const key = keys
    .map((ids) => ids.map((id) => equalities.find(({ operands }) => isColumn(operands[RIGHT], id))))
    .find((found) => found.every((equality) => equality !== undefined));
  const names = keys[0].map((id) => rows.fields.find((field) => field.id === id)!.name).join(', ');
  const parts = keyed(versioned, key ?? refuse(`must compare the whole key of the table with =. That is ${names}`));
  if (isNow) return { ...parts, kind: 'temporalJoin' };

  const time = rows.fields.find(({ id }) => propertiesOf(rows).roles.get(id)?.kind === 'eventTime');
  if (!time) return refuse('an event time needs a table with a WATERMARK, with that column selected');
  if (time.type.kind !== asOf.type.kind)
    refuse(`needs times of one type, not ${describeType(asOf.type, false)} and ${describeType(time.type, false)}`);
  return { ...parts, kind: 'temporalJoin', times: [asOf as Column, columnOf(time)] };
}

/** A table that might only have been asked by key was planned as if it ended and had no updates. Now it is read. */
function asRead(right: Relation, context: SqlContext): Relation {
  const isTable = nodesOf(right).every(({ kind }) => ['scan', 'project', 'filter', 'watermark'].includes(kind));
  if (!isTable) return right;
  return rewriteUp(right, (node) =>
    TABLE_RULES.rewrite(node.kind === 'scan' ? { ...node, ...natureOf(node.table, context, true) } : node, context),
  );
}

function isColumn(expression: Expression, id: ColumnId): boolean {
  return expression.kind === 'column' && expression.id === id;
}

function versionsOf(node: Relation, isNow: boolean, refuse: (reason: string) => never): Versions {
  if (node.kind === 'scan') {
    const key = node.table.primaryKey?.map((name) => node.fields.find((field) => field.name === name)!.id);
    return { rows: node, keys: key ? [key] : [] };
  }
  // Its input has every version, also one that came out of order.
  if (node.kind === 'deduplicate' && node.keep === 'last' && isNow === (node.time === undefined))
    return { rows: projected(node.inputs[0], node.fields), keys: [node.partitionBy.map(({ id }) => id)] };
  if (node.kind !== 'project' && node.kind !== 'filter' && node.kind !== 'watermark') {
    const { uniqueKeys, isUpdating } = propertiesOf(node);
    // Others may take a row back as if to update it, and then not do so.
    const endsVersions = !isUpdating || ['normalise', 'aggregate', 'deduplicate'].includes(node.kind);
    return { rows: node, keys: endsVersions ? uniqueKeys : [] };
  }

  const input = versionsOf(node.inputs[0], isNow, refuse);
  const rows = withInputs(node, [input.rows]);
  if (node.kind === 'watermark') return { rows, keys: input.keys };
  if (node.kind === 'project') {
    const renamed = (id: ColumnId): ColumnId | undefined =>
      node.fields[node.expressions.findIndex((expression) => isColumn(expression, id))]?.id;
    const keys = input.keys.map((key) => key.map(renamed));
    return { rows, keys: keys.filter((key) => key.every((id) => id !== undefined)) };
  }
  const keys = input.keys.filter((key) => columnsIn(node.condition).every(({ id }) => key.includes(id)));
  if (keys.length === 0 && input.keys.length > 0)
    refuse('cannot use a view whose WHERE leaves some versions of a key out. Put that condition after ON');
  return { rows, keys };
}
