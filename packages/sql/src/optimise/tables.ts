import type { SqlContext } from '../library.ts';
import { columnOf, hasField } from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import { nodesOf, type Normalise, type Relation, type Scan, type Sink, type Watermark } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import type { TableDefinition } from '../tables/definition.ts';
import type { Rules } from './rules.ts';

export const TABLE_RULES: Rules = {
  rewrite(node, { library }) {
    if (node.kind === 'scan' && node.isUpdating && library.connectorOf(node.table).givesUpserts?.(node.table))
      return normalised(node);
    if (node.kind === 'sink' && library.connectorOf(node.table).asSink?.(node.table).usesTime)
      return { ...node, usesTime: true };
    return node.kind === 'watermark' ? beforeNormalising(node) : node;
  },
  check(node, context) {
    if (node.kind === 'sink') checkSink(node, context);
  },
};

function normalised(scan: Scan): Normalise {
  const { fields, table } = scan;
  const key = table.primaryKey!.map((name) => columnOf(fields.find((field) => field.name === name)!));
  return { kind: 'normalise', inputs: [scan], fields, key };
}

/** Watermarks are kept for each split, and splits can no longer be told apart once rows have been sent by key. */
function beforeNormalising(watermark: Watermark): Relation {
  const [input] = watermark.inputs;
  const normalise = input.kind === 'project' ? input.inputs[0] : input;
  if (normalise.kind !== 'normalise' || !normalise.key.every((column) => hasField(input.fields, column)))
    return watermark;
  const rows = input.kind === 'project' ? { ...input, inputs: normalise.inputs } : normalise.inputs[0];
  return { ...normalise, fields: watermark.fields, inputs: [{ ...watermark, inputs: [rows] }] };
}

function checkSink({ table, inputs, overwrite }: Sink, context: SqlContext): void {
  const takes = context.library.connectorOf(table).asSink?.(table).takes;
  if (!takes)
    throw new SqlError(
      `${table.name} cannot be written to, since the connector '${table.options.connector}' is not a sink.`,
    );
  if (overwrite) checkOverwrite(table, inputs[0], context);
  if (takes !== 'inserts' || !propertiesOf(inputs[0]).isUpdating) return;
  throw new SqlError(
    `${table.name} takes only inserts, and the query updates its results, because of ${causeOfUpdates(inputs[0])}. ` +
      "Write to a table that takes changes (one with a PRIMARY KEY in upsert-kafka, jdbc, hbase, elasticsearch or redis, or one with the format 'debezium-json'), " +
      "or make the results final with a window or, if the input ends, with SET 'execution.runtime-mode' = 'batch'.",
  );
}

function checkOverwrite(table: TableDefinition, query: Relation, { library, settings }: SqlContext): void {
  const connector = library.connectorOf(table);
  if (!connector.checkOverwrite)
    throw new SqlError(
      `INSERT OVERWRITE is for files, and ${table.name} has the connector '${table.options.connector}'.`,
    );
  if (!settings.isBatch)
    throw new SqlError("INSERT OVERWRITE needs batch mode. Put SET 'execution.runtime-mode' = 'batch' before it.");
  connector.checkOverwrite(
    table,
    nodesOf(query).flatMap((node) => ('table' in node ? node.table : [])),
  );
}

function causeOfUpdates(node: Relation): string {
  const updating = node.inputs.find((input) => propertiesOf(input).isUpdating);
  if (updating) return causeOfUpdates(updating);
  return node.kind === 'scan' ? `the changes in ${node.table.name}` : `the step that EXPLAIN shows as ${node.kind}`;
}
