// Each aggregate function over groups of ordinary, NULL, single and extreme values, and the windows.

const numbers = [
  [1, 1, 1, 1, '1.00', 0.5, 0.5, 'b', true, '2024-03-01 08:00:00.5'],
  [1, 2, 2, 2, '2.00', 1.25, 1.25, 'a', false, '2024-03-01 08:00:03'],
  [1, 10, 10, 10, '2.50', 7.75, 7.75, 'b', null, '2024-03-01 08:00:07'],
  [1, null, null, null, null, null, null, null, null, '2024-03-01 08:00:21'],
  [2, null, null, null, null, null, null, null, null, '2024-03-01 08:00:02'],
  [3, -7, -7, -7, '-999.99', -0.1, -0.1, '', true, '2024-03-01 08:00:04'],
  [4, -1, -1, -4, '-0.01', 0.1, 0.1, '😀', false, '2024-03-01 08:00:11'],
  [4, -2, -2, -9, '0.02', 0.7, 0.7, '\uffff', false, '2024-03-01 08:00:10'],
];
const columns =
  'k INT, t TINYINT, i INT, b BIGINT, n DECIMAL(5, 2), f FLOAT, d DOUBLE, s STRING, p BOOLEAN, ts TIMESTAMP(3)';
const extra = [1, 3, 3, 3, '3.00', 3, 3, 'z', true, '2024-03-01 08:00:05'];
const changes = [['+I', ...extra], ...numbers.map((row) => ['+I', ...row]), ['-D', ...extra]];

const tables = {
  t: { columns: `${columns}, WATERMARK FOR ts AS ts - INTERVAL '1' MINUTE`, rows: numbers },
  changing: { columns, changes: changes as never },
  extremes: {
    columns: 'i INT, b BIGINT',
    rows: [
      [2 ** 31 - 1, 2n ** 63n - 1n],
      [1, 1],
    ],
  },
};

const each = (names: string[], args: string[]) => names.map((name) => args.map((arg) => `${name}(${arg})`).join(', '));
const NUMBERS = ['t', 'i', 'b', 'n', 'f', 'd'];
const SPREADS = ['STDDEV_POP', 'STDDEV_SAMP', 'VAR_POP', 'VARIANCE'];
// Flink calls their type VARCHAR(2000), and does not keep to that.
const asStrings = (...calls: string[]) => calls.map((call) => `CAST(${call} AS STRING)`).join(', ');
const calls = [
  ...each(['SUM', 'AVG'], NUMBERS),
  ...each(SPREADS, ['t', 'i', 'b', 'n']),
  ...each(['MIN', 'MAX'], [...NUMBERS, 's', 'p', 'ts']),
  ...each(['FIRST_VALUE', 'LAST_VALUE', 'COLLECT', 'ARRAY_AGG'], ['i', 'n', 's']),
  'COUNT(*), COUNT(s), COUNT(DISTINCT s), SUM(DISTINCT i) FILTER (WHERE p)',
  "LISTAGG(s), LISTAGG(s, '; '), LISTAGG(DISTINCT s), ARRAY_AGG(i IGNORE NULLS), ARRAY_AGG(DISTINCT s)",
  'PERCENTILE(i, 0.3), PERCENTILE(n, ARRAY[0.25, 0.5]), PERCENTILE(d, 0.5, i)',
  asStrings(
    'JSON_OBJECTAGG(KEY CAST(ts AS STRING) VALUE n)',
    'JSON_OBJECTAGG(KEY CAST(ts AS STRING) VALUE s ABSENT ON NULL)',
  ),
  asStrings('JSON_ARRAYAGG(d)', 'JSON_ARRAYAGG(s NULL ON NULL)', "JSON_ARRAYAGG(JSON_OBJECT('i' VALUE i))"),
];

const seconds = (...counts: number[]) => counts.map((count) => `INTERVAL '${count}' SECOND`).join(', ');
const windows = [
  `TUMBLE(TABLE t, DESCRIPTOR(ts), ${seconds(5)})`,
  `HOP(TABLE t, DESCRIPTOR(ts), ${seconds(2, 6)})`,
  `CUMULATE(TABLE t, DESCRIPTOR(ts), ${seconds(2, 10)})`,
  `SESSION(TABLE t PARTITION BY k, DESCRIPTOR(ts), ${seconds(4)})`,
];
const bounds = 'window_start, window_end, window_time';

export const AGGREGATES = {
  tables,
  queries: [
    ...[calls.slice(0, 8), calls.slice(8, 12), calls.slice(12, 15), calls.slice(15)].flatMap((list) =>
      ['t', 'changing'].map((table) => `SELECT k, ${list} FROM ${table} GROUP BY k`),
    ),
    // Over updates, Flink's last digits depend on the rows that have been taken back.
    `SELECT k, ${each(SPREADS, ['f', 'd'])} FROM t GROUP BY k`,
    'SELECT SUM(i), SUM(b), AVG(i) FROM extremes',
    ...windows.flatMap((call) => [
      `SELECT k, ${bounds} FROM TABLE(${call})`,
      `SELECT k, ${bounds}, COUNT(DISTINCT s), SUM(n) FROM TABLE(${call}) GROUP BY k, ${bounds}`,
    ]),
  ],
};
