import type { OperatorFactory } from '@millrace/core';
import type { Field } from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import type { Relation, Sink } from '../plan/relation.ts';
import { writableColumns } from '../tables/definition.ts';
import { Options } from '../tables/options.ts';
import { rowToExternal } from '../values/external.ts';
import type { Row } from '../values/row.ts';
import { chained, type GenerateContext, isSingle, keyedBy, operatorStep, type Rows } from './rows.ts';
import { materialise } from './upserts/materialise.ts';
import { pairUpdates } from './upserts/pairs.ts';

/** They name no unique key whose changes they may mix up. */
const KEEP_ORDER: readonly Relation['kind'][] = ['aggregate', 'normalise', 'regularJoin'];

export function generateSink(node: Sink, context: GenerateContext): void {
  const connector = context.library.connectorOf(node.table);
  const rows = withoutNulls(context.rowsOf(node.inputs[0]), node, context);
  const { takes } = connector.asSink!(node.table);
  connector.write!(takes === 'inserts' ? rows : inOrder(rows, node, takes, context), node, context);
}

function withoutNulls(rows: Rows, { table }: Sink, context: GenerateContext): Rows {
  const { fields } = rows;
  const checked = writableColumns(table).flatMap(({ name, type }, position) =>
    !type.nullable && fields[position].type.nullable ? [{ name, member: `c${position}` as const }] : [],
  );
  if (checked.length === 0) return rows;
  const create: OperatorFactory<Row, Row> = ({ reject }, output) => ({
    record(row, timestamp) {
      for (const { name, member } of checked) {
        if (row[member] !== null) continue;
        const fault = `The column ${name} of ${table.name} is NOT NULL, and this row has NULL for it. ${HOW_TO_DROP}`;
        return reject(new Error(fault), rowToExternal(fields)(row));
      }
      output.record(row, timestamp);
    },
  });
  const step = { ...operatorStep('NotNull', create), skipsFailures: context.settings.dropsNulls };
  return { fields, stream: chained(rows.stream, step) };
}

const HOW_TO_DROP = "To send such rows to the dropped records, SET 'table.exec.sink.not-null-enforcer' = 'DROP'";

/** Sees to it that the changes of a key reach one subtask of the sink, in order. */
function inOrder(
  rows: Rows,
  { table, inputs: [input] }: Sink,
  takes: 'changes' | 'upserts',
  context: GenerateContext,
): Rows {
  const { fields } = rows;
  const { isUpdating } = propertiesOf(input);
  const names = writableColumns(table).map(({ name }) => name);
  const key = table.primaryKey?.map((name) => fields[names.indexOf(name)]) ?? fields;
  const parallelism = new Options(table).count('sink.parallelism', 1);
  const byKey = (given: Rows): Rows => ({ fields, stream: given.stream.keyBy(keyedBy(given, key, context).keyOf!) });
  if (takes === 'changes') return isUpdating && parallelism !== undefined ? byKey(rows) : rows;
  if (!isUpdating) return parallelism === undefined && isSingle(rows.stream) ? rows : byKey(rows);

  const orderedKeys = orderedKeysOf(input);
  if (orderedKeys.some((ordered) => ordered.every((field) => key.includes(field)))) {
    const upserts = pairUpdates(rows, key, false, context);
    return parallelism === undefined ? upserts : byKey(upserts);
  }
  const stream = materialise(pairUpdates(rows, key, true, context), key, orderedKeys[0] ?? fields, context);
  return { fields, stream: parallelism === undefined ? stream : stream.setParallelism(parallelism) };
}

/** The unique keys whose changes all come from one subtask. A step that gets changes by another key may mix them up. */
function orderedKeysOf(node: Relation): Field[][] {
  let origin = node;
  while (origin.kind === 'project' || origin.kind === 'filter' || origin.kind === 'watermark') [origin] = origin.inputs;
  const isOrdered = KEEP_ORDER.includes(origin.kind) || !origin.inputs.some((input) => propertiesOf(input).isUpdating);
  const keys = isOrdered ? propertiesOf(node).uniqueKeys : [];
  return keys.map((key) => node.fields.filter(({ id }) => key.includes(id)));
}
