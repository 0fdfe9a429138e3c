type Statistics<Rank extends string> = Record<Rank | 'min' | 'max' | 'avg' | 'sum', number>;

/** Whole numbers, as Flink gives them, and all 0 of no values. `ranks` names the shares to give, as in `{ p95: 0.95 }`. */
export function statistics<Rank extends string>(
  values: readonly number[],
  ranks: Readonly<Record<Rank, number>>,
): Statistics<Rank> {
  const sorted = values.toSorted((a, b) => a - b);
  const sum = values.reduce((total, value) => total + value, 0);
  const rank = (share: number): number => sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? 0;
  const ranked = Object.entries<number>({ min: 0, max: 1, ...ranks }).map(([name, share]) => [name, rank(share)]);
  return { ...Object.fromEntries(ranked), avg: Math.trunc(sum / (values.length || 1)), sum } as Statistics<Rank>;
}
