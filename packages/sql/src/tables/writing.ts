import type { Sink, SinkContext } from '@millrace/core';
import { isSingle, type Rows } from '../generate/rows.ts';
import type { Row } from '../values/row.ts';
import type { TableDefinition } from './definition.ts';
import { Options } from './options.ts';

/** Rows that come from one subtask stay in one, and so in their order. */
export function writeRows({ stream }: Rows, sink: Sink<Row>, table: TableDefinition): void {
  const step = stream.sinkTo(sink).name(`Sink: ${table.name}`);
  const parallelism = new Options(table).count('sink.parallelism', 1) ?? (isSingle(stream) ? 1 : undefined);
  if (parallelism !== undefined) step.setParallelism(parallelism);
}

/** `mapperOf` is called in each subtask. What its function gives must share nothing with the row. */
export function mapSink<T>(sink: Sink<T>, mapperOf: (context: SinkContext) => (row: Row) => T): Sink<Row> {
  return {
    ...sink,
    borrowsRecords: true,
    async open(context) {
      const [writer, map] = [await sink.open(context), mapperOf(context)];
      return { ...writer, write: (row, timestamp) => writer.write(map(row), timestamp) };
    },
  };
}
