// What checkpoints each second cost the million-keys job. Runs with and without take turns, and the cost is the median
// over those pairs, so that a machine whose speed drifts favours neither.

import { join } from 'node:path';
import { runWarm } from './flink.ts';
import { formatTable } from './format.ts';
import { eachSecond, millraceCommand } from './millrace.ts';
import { scaled, type Settings } from './options.ts';
import { collectRuns } from './processes.ts';
import { describeOutput, type Run } from './report.ts';
import { median } from './statistics.ts';
import { expectedAccounts, findWrongOutput, type Study } from './study.ts';

const SIZE = 200_000_000;
const LEAST_CHECKPOINTS = 10;
const HEADER = ['Checkpoints each second', 'Records/s without', 'With', 'Cost', 'Each pair', 'Completed', 'Output'];

export const checkpointCost: Study = async (settings, folder, flink) => {
  const size = scaled(SIZE, settings);
  /** By engine. The runs with checkpoints are those at odd places. */
  const results = new Map<string, Run[]>();
  if (settings.only !== 'flink') results.set('millrace', await runMillrace(size, settings, folder));
  if (flink) {
    const parameters = { job: 'Checkpoints', size, subtasks: settings.parallelism, folder };
    const runs = await runWarm(
      (flags, runs) => flink.java(flags, 'bench.Main', { ...parameters, runs }),
      2 * settings.runs,
    );
    results.set('Flink', runs);
  }

  const expected = expectedAccounts(size);
  const rows = Array.from(results, ([engine, runs]) => [engine, ...describeRuns(runs, size)]);
  const isShort = [...results.values()].flatMap(withCheckpoints).some((run) => run.checkpoints! < LEAST_CHECKPOINTS);
  const note = isShort
    ? `\n\nA run had fewer than ${LEAST_CHECKPOINTS} checkpoints, which is too few: raise --scale`
    : '';
  const faults = Array.from(results, ([engine, runs]) => findWrongOutput(`checkpoints on ${engine}`, runs, expected));
  return { report: formatTable(HEADER, rows) + note, fault: faults.find(Boolean) };
};

async function runMillrace(size: number, { runs: pairs, parallelism }: Settings, folder: string): Promise<Run[]> {
  const runs: Run[] = [];
  for (let pair = 0; pair < pairs; pair++) {
    for (const options of [{}, eachSecond(join(folder, `millrace-${pair}`))]) {
      runs.push(...(await collectRuns(millraceCommand('checkpoints', parallelism, { size }, options), 1)));
    }
  }
  return runs;
}

function withCheckpoints(runs: readonly Run[]): Run[] {
  return runs.filter((_, index) => index % 2 === 1);
}

function describeRuns(runs: readonly Run[], size: number): string[] {
  const checkpointed = withCheckpoints(runs);
  const plain = runs.filter((run) => !checkpointed.includes(run));
  const rateOf = (runs: readonly Run[]): string =>
    `${median(runs.map((run) => size / run.milliseconds / 1000)).toFixed(2)}M`;
  const costs = checkpointed.map((run, pair) => 1 - plain[pair].milliseconds / run.milliseconds);
  const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
  const counts = checkpointed.map((run) => run.checkpoints).join(', ');
  return [
    rateOf(plain),
    rateOf(checkpointed),
    percent(median(costs)),
    costs.map(percent).join(', '),
    counts,
    describeOutput(runs[0]),
  ];
}
