import type { DataStream, TimestampOptions } from '@millrace/api';
import type { Duration } from '@millrace/core';
import { asCall } from '../plan/expression.ts';
import type { Watermark } from '../plan/relation.ts';
import type { Row } from '../values/row.ts';
import { Code, columnsOf } from './code.ts';
import { type GenerateContext, timeReader, withTimestamps } from './rows.ts';

export function generateWatermark(node: Watermark, context: GenerateContext): DataStream<Row> {
  const { stream, fields } = context.rowsOf(node.inputs[0]);
  if (asCall(node.watermark, 'SOURCE_WATERMARK')) return stream;
  const option = (name: string): Duration | undefined => node.options[`scan.watermark.${name}`] as Duration | undefined;
  const maxDrift = option('alignment.max-drift');
  return withTimestamps(stream, timeReader(fields, node.time, context), {
    ...watermarksOf(node, context),
    idleTimeout: option('idle-timeout') ?? (context.settings.idleTimeout || undefined),
    alignment: maxDrift === undefined ? undefined : { maxDrift, group: node.options['scan.watermark.alignment.group'] },
  });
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
