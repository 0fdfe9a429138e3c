import type { DataStream, TimestampOptions } from '@millrace/api';
import { readDuration } from '../flink-duration.ts';
import { asCall, type Field } from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import type { Watermark } from '../plan/relation.ts';
import { isRetraction, type Row } from '../values/row.ts';
import { Code, columnsOf } from './code.ts';
import { type GenerateContext, timeReader, withTimestamps } from './rows.ts';

export const EARLIEST_TIME = -8.64e15;

export function generateWatermark(node: Watermark, context: GenerateContext): DataStream<Row> {
  const { stream, fields } = context.rowsOf(node.inputs[0]);
  if (context.settings.isBatch) return withTimestamps(stream, timeOfChange(node, fields, context));
  if (asCall(node.watermark, 'SOURCE_WATERMARK')) return stream;
  const option = (name: string): number | undefined => {
    const key = `scan.watermark.${name}`;
    return key in node.options ? readDuration(node.options[key], `The option '${key}'`) : undefined;
  };
  const maxDrift = option('alignment.max-drift');
  return withTimestamps(stream, timeOfChange(node, fields, context), {
    ...watermarksOf(node, context),
    idleTimeout: option('idle-timeout') ?? (context.settings.idleTimeout || undefined),
    alignment: maxDrift === undefined ? undefined : { maxDrift, group: node.options['scan.watermark.alignment.group'] },
  });
}

/** The deletion of a key may hold nothing else. */
function timeOfChange(node: Watermark, fields: readonly Field[], context: GenerateContext): (row: Row) => number {
  const timeOf = timeReader(fields, node.time, context);
  if (!propertiesOf(node).isUpdating) return timeOf;
  const time = `c${fields.findIndex(({ id }) => id === node.time.id)}` as const;
  return (row) => (row[time] === null && isRetraction(row.op) ? EARLIEST_TIME : timeOf(row));
}

function watermarksOf(
  { time, watermark, options, inputs }: Watermark,
  context: GenerateContext,
): TimestampOptions<Row> {
  const [from, delay] = asCall(watermark, '-')?.args ?? [watermark];
  if (from.kind === 'column' && from.id === time.id) {
    const length =
      delay === undefined
        ? 0
        : delay.kind === 'literal' && delay.type.kind === 'INTERVAL_MILLIS'
          ? Number(delay.value)
          : -1;
    // The engine's watermark is a millisecond behind its bound, and SQL's is not.
    if (length > 0) return { outOfOrderness: length - 1 };
    // One follows each row here, and would make the next row of the same time late.
    if (length === 0 && options['scan.watermark.emit.strategy'] !== 'on-event') return { outOfOrderness: 0 };
  }
  const code = new Code(context);
  const body = (): string => `return ${code.expression(watermark, columnsOf(inputs[0].fields, 'row'))} ?? undefined;`;
  const onRecord = code.compileFunction<(row: Row) => number | undefined>('watermarkOf', 'row', body);
  return { watermarks: () => ({ onRecord }) };
}
