// Where the answer is not a value on which both agree.

export const ONE_ROW = {
  columns:
    'i INT, zero INT, s STRING, d DECIMAL(5, 2), f FLOAT, x DOUBLE, ts TIMESTAMP(3), l TIMESTAMP_LTZ(3), a ARRAY<INT>',
  rows: [[7, 0, 'a\nb', '1.50', 1, 3, '1969-12-31 22:30:00', new Date('2024-03-31T12:00:00Z'), [1, 2]]],
  timeZone: 'Europe/Berlin',
};

/** Each fails on both, before or while it runs. With part of our message. */
export const FAILURES = [
  ['i / zero', 'Division by zero'],
  ['MOD(i, zero)', 'Division by zero'],
  ['d / zero', 'Division by zero'],
  ['CAST(s AS INT)', '"a\\nb" cannot be cast to INT'],
  ['CAST(s AS TIMESTAMP(3))', 'cannot be cast to TIMESTAMP(3)'],
  ['ELEMENT(a)', 'this has 2'],
  ['FROM_BASE64(s)', 'is not Base64'],
  ["JSON_VALUE(s, '$.a' ERROR ON ERROR)", 'not JSON'],
  ["MAP_FROM_ARRAYS(a, ARRAY['x'])", 'has 1 for 2'],
  ["i = '7'", 'cannot compare text with a number'],
  ['CONCAT(s, i)', 'CONCAT cannot be applied to (STRING, INT)'],
  ['COALESCE(s, i)', 'COALESCE cannot be applied'],
  ['CAST(ts AS BIGINT)', 'BIGINT'],
  ['ts - ts', 'TIMESTAMPDIFF'],
  ['a[0]', 'starts at 1'],
  ["s LIKE 'a!b' ESCAPE '!'", 'may have its escape ! only before'],
  ["DATE_FORMAT(ts, 'yyyy-MM-ddTHH')", 'has T, which is not supported'],
] as const;

/** The expression, Flink's value and ours. docs/sql-functions.md gives the reasons. */
export const DIFFERENCES: readonly (readonly [string, unknown, unknown])[] = [
  ['f / x', Math.fround(1 / 3), 1 / 3],
  ['IS_DIGIT(NULLIF(i, 7))', true, false],
  ['TRY_CAST(LEFT(s, 1) AS DECIMAL(5, 1))', '0.0', null],
  ["ASCII('é')", '-61', '233'],
  ["LPAD('😀', 3, 'x')", 'x😀', 'xx😀'],
  ["OVERLAY('abc' PLACING 'x' FROM 2 FOR 0)", 'ax', 'axbc'],
  ["s LIKE 'a_b'", false, true],
  ["'abc' SIMILAR TO 'a.c'", true, false],
  ["PRINTF('%.1f', d)", null, '1.5'],
  ['HOUR(ts)', '-1', '22'],
  ['CAST(ts AS DATE)', '1970-01-01', '1969-12-31'],
  ['CAST(FLOOR(l TO DAY) AS STRING)', '2024-03-30 23:00:00.000', '2024-03-31 00:00:00.000'],
  ["CEIL(DATE '2024-03-15' TO DAY)", '2024-03-16', '2024-03-15'],
  ["CAST(CEIL(TIMESTAMP '2024-03-01 10:00:00' TO MONTH) AS DATE)", '2024-03-01', '2024-04-01'],
  ["TIMESTAMPDIFF(MILLISECOND, ts, ts + INTERVAL '1.5' SECOND)", '1000', '1500'],
  ["TIMESTAMPDIFF(MONTH, TIMESTAMP '2024-03-15 10:00:00', TIMESTAMP '2024-02-15 00:00:00')", '-2', '-1'],
  ["TO_DATE(s, 'yyyy-MM-dd')", '+1705471-09-27', null],
  ["CAST(TO_TIMESTAMP('2023-02-29', 'dd.MM.yyyy') AS DATE)", '2023-03-01', '2023-02-28'],
  ["CONVERT_TZ('2024-01-01 00:00:00', 'UTC', '+08:00')", '2024-01-01 00:00:00', '2024-01-01 08:00:00'],
  ['TYPEOF(CASE WHEN i > 0 THEN ts ELSE l END)', 'TIMESTAMP(3)', 'TIMESTAMP_LTZ(3)'],
  ["CAST(STR_TO_MAP('b=1,a=2') AS STRING)", '{a=2, b=1}', '{b=1, a=2}'],
  ["'{} x' IS JSON", true, false],
  ["JSON_QUOTE('😀')", '"\\u1f600\\ude00"', '"\\ud83d\\ude00"'],
];
