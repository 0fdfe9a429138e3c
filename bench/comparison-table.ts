import { findDisagreement, type Comparison, type Measurement } from './comparison.ts';
import { formatSeconds, formatTable } from './format.ts';
import { describeOutput } from './report.ts';
import { geometricMean, median } from './statistics.ts';

const HEADER = ['Workload', 'Input', 'millrace', 'Records/s', 'Flink', 'Records/s', 'Ratio', 'Output'];
const NONE = '-';

export function formatComparisons(comparisons: readonly Comparison[]): string {
  const ratios = comparisons.filter(({ workload }) => !workload.wholeProcess).flatMap((each) => ratioOf(each) ?? []);
  const mean =
    ratios.length > 0 ? [`Geometric mean of the throughput ratios: ${formatRatio(geometricMean(ratios))}`] : [];
  return [formatTable(HEADER, comparisons.map(toRow)), ...mean, ...comparisons.flatMap(describeAlternatives)].join(
    '\n\n',
  );
}

function toRow(comparison: Comparison): string[] {
  const { workload, size, results } = comparison;
  const speeds = [results.millrace, results.Flink].flatMap((measurements) => {
    if (!measurements) return [NONE, NONE];
    const time = bestTime(measurements);
    return [formatSeconds(time), workload.wholeProcess ? NONE : `${(size / time / 1000).toFixed(1)}M`];
  });
  const [first] = Object.values(results);
  const output = findDisagreement(comparison)
    ? 'WRONG'
    : workload.check === 'never' || !first
      ? 'not compared'
      : describeOutput(first[0].runs[0]);
  return [workload.name, size.toLocaleString('en'), ...speeds, formatRatio(ratioOf(comparison)), output];
}

function describeAlternatives(comparison: Comparison): string[] {
  const { workload, results } = comparison;
  return Object.entries(results).flatMap(([engine, ways]) => {
    if (ways.length < 2) return [];
    const times = ways.map((way) => {
      const ratio = ratioOf({ ...comparison, results: { ...results, [engine]: [way] } });
      return `${way.job} ${formatSeconds(timeOf(way))}${ratio === undefined ? '' : ` (${formatRatio(ratio)})`}`;
    });
    return [`${engine}'s time for ${workload.name} is the best of: ${times.join(', ')}`];
  });
}

/** How many times as fast millrace is. A wrong answer has no speed. */
function ratioOf(comparison: Comparison): number | undefined {
  const { millrace, Flink } = comparison.results;
  return millrace && Flink && !findDisagreement(comparison) ? bestTime(Flink) / bestTime(millrace) : undefined;
}

function bestTime(measurements: readonly Measurement[]): number {
  return Math.min(...measurements.map(timeOf));
}

function timeOf({ runs }: Measurement): number {
  return median(runs.map((run) => run.milliseconds));
}

function formatRatio(ratio: number | undefined): string {
  return ratio === undefined ? NONE : `${ratio.toFixed(2)}x`;
}
