import { readFileSync } from 'node:fs';
import type { Submission } from '../../packages/protocol/src/client.ts';
import { jobFile } from '../millrace.ts';
import { toArguments } from '../processes.ts';

export interface SoakJob {
  /** Also the folder of its output. */
  readonly name: string;
  /** Each version's differs, and computes the same. */
  readonly code: (version: number, rate: number) => Pick<Submission, 'source' | 'sql' | 'args' | 'stateBackend'>;
  /** Worked out with no engine. */
  readonly valueAt: (seq: number) => number;
}

/** The sum of `count` numbers, from `first` in steps of `step`. */
const series = (first: number, step: number, count: number): number => count * first + (step * count * (count - 1)) / 2;

const totalAt = (seq: number): number => series(seq % 10_000, 10_000, Math.floor(seq / 10_000) + 1);
const tenAt = (seq: number): number => series(seq * 10, 1, 10);

function streamJob(name: string, kind: string, stateBackend: 'heap' | 'disk', valueAt: SoakJob['valueAt']): SoakJob {
  const source = readFileSync(jobFile('soak'), 'utf8');
  return {
    name,
    valueAt,
    code: (version, rate) => ({
      source: `console.error('Version ${version}');\n${source}`,
      args: toArguments({ kind, rate, out: name }),
      stateBackend,
    }),
  };
}

const script = (version: number, rate: number): string => `
  SET 'execution.buffer-timeout.interval' = '${100 + version} ms';
  CREATE TEMPORARY TABLE numbers (n BIGINT, ts AS TO_TIMESTAMP_LTZ(n, 3), WATERMARK FOR ts AS ts) WITH (
    'connector' = 'datagen', 'rows-per-second' = '${rate}', 'scan.parallelism' = '1',
    'fields.n.kind' = 'sequence', 'fields.n.start' = '0', 'fields.n.end' = '1000000000000'
  );
  CREATE TEMPORARY TABLE sums (seq BIGINT, \`value\` BIGINT) WITH (
    'connector' = 'filesystem', 'path' = 'sql', 'format' = 'json'
  );
  INSERT INTO sums SELECT seq, SUM(n)
  FROM (SELECT n / 10 AS seq, * FROM TUMBLE(TABLE numbers, DESCRIPTOR(ts), INTERVAL '1' SECOND))
  GROUP BY seq, window_start, window_end;`;

/** A restart would hide a leak in a job's own process, so this one is left alone. */
export const STEADY: SoakJob = streamJob('steady', 'timers', 'heap', tenAt);

export const DISTURBED: readonly SoakJob[] = [
  streamJob('totals', 'totals', 'heap', totalAt),
  streamJob('windows', 'windows', 'heap', (seq) => series(Math.floor(seq / 100) * 1000 + (seq % 100), 100, 10)),
  streamJob('timers', 'timers', 'disk', tenAt),
  { name: 'sql', valueAt: tenAt, code: (version, rate) => ({ sql: script(version, rate) }) },
];
