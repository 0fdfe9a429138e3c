import type { SqlContext } from '../../library.ts';
import { allOf, asCall, type ColumnId, columnOf, conjunctsOf, type Expression } from '../../plan/expression.ts';
import { hasField, isVolatile, substitute, usesOnly } from '../../plan/expression.ts';
import type { Join, LookupJoin } from '../../plan/joins.ts';
import type { Relation, Scan } from '../../plan/relation.ts';
import { SqlError } from '../../sql-error.ts';

/** A relation in terms of the columns of the one table that it reads. */
interface Flattened {
  readonly scan: Scan;
  readonly definitions: ReadonlyMap<ColumnId, Expression>;
  readonly conditions: readonly Expression[];
}

/** If the right is a table that can be asked by key. */
export function asLookupJoin(join: Join, { library }: SqlContext): LookupJoin | undefined {
  const [left, right] = join.inputs;
  const flattened = flatten(right);
  const connector = flattened && library.connectorOf(flattened.scan.table);
  if (!flattened || !connector?.openLookup) return undefined;

  const { scan, definitions } = flattened;
  const { table } = scan;
  const conditions = [...flattened.conditions, ...conjunctsOf(substitute(join.condition, definitions))];
  const known = new Map(conditions.flatMap((condition) => knownColumn(condition, scan, left)));
  const names = table.primaryKey?.every((name) => known.has(name)) ? table.primaryKey : [...known.keys()];
  if (names.length === 0) {
    throw new SqlError(
      `A lookup in ${table.name} needs a key: a condition that one of its columns equals a value of that column's type`,
      join.at,
    );
  }
  try {
    connector.checkLookup?.(table, names);
  } catch (error) {
    throw error instanceof SqlError && !error.at ? new SqlError(error.reason, join.at) : error;
  }
  return {
    ...{ kind: 'lookupJoin', inputs: [left], fields: join.fields, at: join.at, table, isOuter: join.type === 'left' },
    stored: scan.fields.map(({ id, name, type }) => ({ id, name, type })),
    key: names.map((name) => ({ name, value: known.get(name)! })),
    condition: allOf(conditions),
    retry: join.retry,
    calls: right.fields.map((field) => ({ field, expression: substitute(columnOf(field), definitions) })),
  };
}

function flatten(node: Relation): Flattened | undefined {
  if (node.kind === 'scan') return { scan: node, definitions: new Map(), conditions: [] };
  if (node.kind !== 'project' && node.kind !== 'filter' && node.kind !== 'watermark') return undefined;
  const input = flatten(node.inputs[0]);
  if (!input || node.kind === 'watermark') return input;
  const inTerms = (expression: Expression): Expression => substitute(expression, input.definitions);
  if (node.kind === 'filter')
    return { ...input, conditions: [...input.conditions, ...conjunctsOf(inTerms(node.condition))] };
  return { ...input, definitions: new Map(node.fields.map(({ id }, i) => [id, inTerms(node.expressions[i])])) };
}

/** The column of the table whose value the condition tells from a left row, with that value. */
function knownColumn(condition: Expression, scan: Scan, left: Relation): [string, Expression][] {
  const operands = asCall(condition, '=')?.args ?? [];
  const stored = scan.fields.find((field) =>
    operands.some((each) => each.kind === 'column' && hasField([each], field)),
  );
  const value = operands.find((operand) => usesOnly(operand, left.fields) && !isVolatile(operand));
  return stored && value ? [[stored.name, value]] : [];
}
