// Flink 2 has no iterations, so the baseline is the least that the work can take: one thread, and arrays by id.

import { formatTable } from './format.ts';
import { linkOf, LINKS_PER_PAGE, ROUNDS } from './jobs/links.ts';
import { millraceCommand } from './millrace.ts';
import { scaled } from './options.ts';
import { runEachAfresh } from './processes.ts';
import type { Output } from './report.ts';
import { median } from './statistics.ts';
import { findWrongOutput, type Study } from './study.ts';

export const pageRank: Study = async (settings) => {
  const pages = scaled(200_000, settings);
  const runs = await runEachAfresh(millraceCommand('page-rank', settings.parallelism, { pages }), settings.runs);
  const started = performance.now();
  const expected = byHand(pages);
  const times = [median(runs.map((run) => run.milliseconds)), performance.now() - started];
  const work = `${(pages * LINKS_PER_PAGE).toLocaleString('en')} edges, ${ROUNDS} rounds`;
  return {
    report: formatTable(
      ['PageRank', 'millrace', 'A loop over typed arrays'],
      [[work, ...times.map((milliseconds) => `${(milliseconds / 1000).toFixed(2)} s`)]],
    ),
    fault: findWrongOutput('PageRank', runs, expected),
  };
};

function byHand(pages: number): Output {
  const targets = Int32Array.from({ length: pages * LINKS_PER_PAGE }, (_, index) => linkOf(index, pages).to);
  let ranks = new Float64Array(pages).fill(1 / pages);
  for (let round = 0; round < ROUNDS; round++) {
    const next = new Float64Array(pages).fill(0.15 / pages);
    for (let link = 0; link < targets.length; link++)
      next[targets[link]] += (0.85 * ranks[Math.floor(link / LINKS_PER_PAGE)]) / LINKS_PER_PAGE;
    ranks = next;
  }
  return {
    records: pages,
    checksum: ranks.reduce((sum, rank, id) => (sum + Math.imul(id, Math.round(rank * 1e9))) | 0, 0),
  };
}
