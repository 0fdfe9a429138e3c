import { LEFT_OUT } from '@millrace/connectors/formats';
import { type Batch, type Source, Unreadable, UsageError } from '@millrace/core';

/**
 * `mapperOf` gives what to do with each record of a split, or nothing if none of them is needed. A `UsageError` that the
 * mapper throws is the record's fault. Only where batches have offsets may it give `LEFT_OUT`.
 */
export function mapSource<T, U>(
  source: Source<T>,
  mapperOf: (split: never) => ((record: T) => U | typeof LEFT_OUT) | undefined,
): Source<U> {
  return {
    ...source,
    async *read(split, context) {
      const map = mapperOf(split as never);
      if (!map) return;
      for await (const batch of source.read(split, context)) yield mapBatch(batch as Batch<T, unknown>, map);
    },
  };
}

export function mapBatch<T, U, Cursor>(
  { records, offsets, next }: Batch<T, Cursor>,
  map: (record: T) => U | typeof LEFT_OUT,
): Batch<U, Cursor> {
  const mapped: (U | Unreadable)[] = [];
  const kept: number[] | undefined = offsets && [];
  for (let i = 0; i < records.length; i++) {
    const record = records[i];
    try {
      const result = record instanceof Unreadable ? record : map(record);
      if (result === LEFT_OUT) continue;
      mapped.push(result);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      mapped.push(new Unreadable(error.message, record));
    }
    kept?.push(offsets![i]);
  }
  return { records: mapped, offsets: kept, next };
}
