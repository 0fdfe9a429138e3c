import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jobText } from '../../test-support/cli.ts';
import { jsonLines } from '../../test-support/job-output.ts';

/**
 * Counts the numbers up to its second argument by their last digit, into out/ of the folder that is its first. The
 * file `node` there names the Node that ran the subtasks.
 */
export const SUMS_JOB = jobText(
  `import { writeFileSync } from 'node:fs';
  import { fileSink, json } from 'millrace';
  const [folder, last] = process.argv.slice(2);
  env.fromSequence(1, Number(last), { perSecond: 2000 })
    .map((n) => { if (n === 1) writeFileSync(folder + '/node', process.execPath); return { digit: n % 10, count: 1 }; })
    .keyBy('digit').sum('count').map(({ digit, count }) => count * 10 + digit)
    .sinkTo(fileSink({ path: folder + '/out', format: json() }));
  await env.execute('Sums');`,
);

export const sumsUpTo = (last: number) => Array.from({ length: last }, (_, n) => n + 10);

export function committedRows(folder: string): number[] {
  const out = join(folder, 'out');
  const names = existsSync(out) ? readdirSync(out).filter((name) => !name.startsWith('.')) : [];
  return names.flatMap((name) => jsonLines(readFileSync(join(out, name), 'utf8'))).sort((a, b) => a - b);
}
