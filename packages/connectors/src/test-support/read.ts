import type { Source } from '@millrace/core';

export async function readSplit<T, Split>(
  source: Source<T, Split>,
  split: Split,
  signal = new AbortController().signal,
) {
  const records: T[] = [];
  for await (const batch of source.read(split, { signal })) for (const record of batch) records.push(record);
  return records;
}

/** The records of each split. */
export async function readSplits<T, Split>(source: Source<T, Split>, parallelism = 1) {
  return Promise.all((await source.splits(parallelism)).map((split) => readSplit(source, split)));
}

export async function readAll<T, Split>(source: Source<T, Split>, parallelism = 1) {
  return (await readSplits(source, parallelism)).flat();
}

/** Reads one split by hand, a batch at a time. */
export async function* batchesOf<T, Split>(source: Source<T, Split>, signal: AbortSignal, index = 0, parallelism = 1) {
  yield* source.read((await source.splits(parallelism))[index], { signal });
}
