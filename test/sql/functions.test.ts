// What needs no Flink. test/differential/sql.test.ts compares each function with it.

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { describe, expect, test } from 'vitest';
import { SCALARS } from '../../packages/sql/src/functions/built-in.ts';
import { partsOf } from '../../packages/sql/src/plan/expression.ts';
import { Decimal } from '../../src/index.ts';
import { DIFFERENCES, FAILURES, ONE_ROW } from '../differential/sql-functions/exceptions.ts';
import { expressionsOf, outcomesOf } from '../differential/sql-functions/group.ts';
import { GROUPS } from '../differential/sql-functions/index.ts';
import { onMillrace } from '../differential/sql.ts';
import { compile, query } from './test-support/sql.ts';

const valueOf = async (expression: string) =>
  (await outcomesOf(ONE_ROW, [expression], onMillrace))[expression].values[0];

test('each function has a case that is compared with Flink', () => {
  const used = new Set<string>();
  const note = (name: string, value: unknown) => (used.add(name), value);
  const scalars = Object.fromEntries(
    [...SCALARS].map(([name, fn]) => [name, new Proxy(fn, { get: (_, key) => note(name, Reflect.get(fn, key)) })]),
  );
  for (const group of Object.values(GROUPS)) {
    const { root } = compile(`SELECT ${expressionsOf(group).join(', ')} FROM t`, {
      tables: { t: group },
      functions: { scalars },
    });
    const parts = root.kind === 'project' ? root.expressions.flatMap(partsOf) : [];
    for (const part of parts) if (part.kind === 'call') used.add(part.name);
  }
  expect([...SCALARS.keys()].filter((name) => !used.has(name))).toEqual([]);
});

test('the manual has the usage of each function', () => {
  const page = readFileSync(new URL('../../docs/sql-functions.md', import.meta.url), 'utf8').replaceAll('\\|', '|');
  const usages = [...SCALARS.values()].map(({ usage }) => usage);
  expect(usages.filter((usage) => !page.includes(`\`${usage}\``))).toEqual([]);
});

test.for(DIFFERENCES)('%s is right where Flink is not', async ([expression, , expected]) => {
  expect(await valueOf(expression)).toEqual(expected);
});

test.for([
  ...FAILURES,
  ["REGEXP(s, '\\Ga')", 'has \\G, which is not supported'],
  ["REGEXP(s, '\\p{InGreek}')", 'has \\p{InGreek}, which is not supported'],
  ["REGEXP(s, '(?i)(a)\\1')", 'a back reference that ignores case'],
  ["TO_TIMESTAMP(s, 'YYYY-MM-dd')", 'has YYYY, which is not supported'],
  ["JSON_VALUE(s, '$.a.sum()')", 'has a part that is not supported'],
  ["PRINTF('%tY', ts)", 'has %t, which is not supported'],
  ["CONVERT_TZ(s, 'UTC', 'Europe/Nowhere')", 'The time zone "Europe/Nowhere"'],
  ["ENCODE(s, 'EBCDIC')", 'is not one of'],
  ["EXTRACT(YEAR FROM TIME '08:00:00')", 'The unit YEAR does not apply'],
  ['PARSE_JSON(s)', "Flink's function PARSE_JSON is not supported"],
  ['LPAD(s, 3)', 'It is used as LPAD(text, length, padding)'],
])('%s is refused', async ([expression, message]) => {
  await expect(valueOf(expression)).rejects.toThrow(message);
});

test.for([
  ['zero <> 0 AND i / zero > 1', false],
  ['zero = 0 OR i / zero > 1', true],
  ['COALESCE(i, i / zero)', '7'],
  ['CASE WHEN zero = 1 THEN 1 / 0 ELSE 1 END', '1'],
  ['RAND() BETWEEN 0 AND 1', true],
  ['RAND_INTEGER(3) BETWEEN SYMMETRIC 2 AND 0', true],
  ['RAND() BETWEEN NULL AND -1', false],
  ['(i, zero) < (7, 1)', true],
  ['(i, zero) >= (7, 1)', false],
  ["'😀' > U&'\\FFFD'", true],
  ["s || '${i}`); //'", 'a\nb${i}`); //'],
  ["JSON_VALUE('{\"__proto__\": 1}', '$.__proto__')", '1'],
  [`REPEAT('a', 5000) LIKE '${'%_a'.repeat(30)}%b'`, false],
  ["REPEAT('[', 100000) IS JSON", false],
  [
    "TIMESTAMPDIFF(NANOSECOND, TIMESTAMP '2024-01-01 00:00:00.000000001', TIMESTAMP '2025-01-01 00:00:00')",
    '31622399999999999',
  ],
] as const)('%s', async ([expression, expected]) => {
  expect(await valueOf(expression)).toEqual(expected);
});

describe('against a plain model', () => {
  const shown = async (sql: string, columns: string, rows: unknown[][]) =>
    (await onMillrace(sql, { tables: { t: { columns, rows } } })).changes.map(([, ...values]) => values);

  test('BIGINT wraps as 64 bits do', async () => {
    const around = fc
      .tuple(
        fc.constantFrom(0n, 2n ** 26n, 2n ** 31n, 2n ** 53n, 2n ** 63n),
        fc.bigInt(-3n, 3n),
        fc.constantFrom(1n, -1n),
      )
      .map(([base, step, sign]) => BigInt.asIntN(64, sign * base + step));
    const long = fc.oneof(around, fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), fc.maxSafeInteger().map(BigInt));
    const rows = fc.sample(fc.tuple(long, long), 3000).filter(([, b]) => b !== 0n);
    const sql = 'SELECT a + b, a - b, a * b, a / b, a % b, -a, a + b - b = a FROM t';
    expect(await shown(sql, 'a BIGINT, b BIGINT', rows)).toEqual(
      rows.map(([a, b]) => [...[a + b, a - b, a * b, a / b, a % b, -a].map((n) => String(BigInt.asIntN(64, n))), true]),
    );
  });

  test('DECIMAL is exact, and rounds half up', async () => {
    const decimal = (scale: number) =>
      fc.oneof(fc.bigInt(-999n, 999n), fc.bigInt(1n - 10n ** 17n, 10n ** 17n - 1n)).map((n) => new Decimal(n, scale));
    const rows = fc.sample(fc.tuple(decimal(2), decimal(4)), 2000).filter(([, b]) => b.unscaled !== 0n);
    const sql = 'SELECT a + b, a * b, a / b, ROUND(b, 3), a < b FROM t';
    expect(await shown(sql, 'a DECIMAL(17, 2), b DECIMAL(17, 4)', rows)).toEqual(
      rows.map(([a, b]) => [...[a.add(b), a.multiply(b), a.divide(b, 19), b.round(3)].map(String), a.compare(b) < 0]),
    );
  });

  test('ROUND of a DOUBLE rounds the digits that it prints with', async () => {
    const rows = fc.sample(fc.tuple(fc.integer({ min: -1e9, max: 1e9 }).map((n) => n / 1000)), 3000);
    expect(await shown('SELECT ROUND(x, 2) FROM t', 'x DOUBLE', rows)).toEqual(
      rows.map(([x]) => [Decimal.from(x).round(2).toNumber()]),
    );
  });

  test('the calendar is that of Temporal', async () => {
    const years = { min: new Date('1900-01-01T00:00Z'), max: new Date('2100-01-01T00:00Z'), noInvalidDate: true };
    const rows = fc.sample(fc.tuple(fc.date(years)), 400);
    const timeZone = 'America/Sao_Paulo';
    const { changes } = await query(
      `SELECT DATE_FORMAT(l, 'yyyy-MM-dd''T''HH:mm:ss.SSS'), WEEK(l), DAYOFYEAR(l), CAST(l AS DATE) + INTERVAL '13' MONTH FROM t`,
      { tables: { t: { columns: 'l TIMESTAMP_LTZ(3)', rows } }, settings: { timeZone } },
    );
    expect(changes).toEqual(
      rows.map(([date]) => {
        const local = Temporal.Instant.fromEpochMilliseconds(date.getTime()).toZonedDateTimeISO(timeZone);
        const text = local.toPlainDateTime().toString({ fractionalSecondDigits: 3 });
        return ['+I', text, local.weekOfYear, local.dayOfYear, String(local.toPlainDate().add({ months: 13 }))];
      }),
    );
  });

  test('LIKE matches what its regular expression does', async () => {
    const wordOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
    const rows = fc.sample(fc.tuple(wordOf('a', 'b', '😀'), wordOf('a', 'b', '%', '%', '_')), 3000);
    expect(await shown('SELECT s LIKE p FROM t', 's STRING, p STRING', rows)).toEqual(
      rows.map(([s, p]) => [new RegExp(`^${p.replaceAll('%', '.*').replaceAll('_', '.')}$`, 'u').test(s)]),
    );
  });

  test('IS JSON accepts what JSON.parse does', async () => {
    const damaged = fc
      .tuple(fc.json({ maxDepth: 3 }), fc.nat(30), fc.constantFrom('', '', ',', '"', '\\', '0', ' ', ']'))
      .map(([json, at, text]) => [json.slice(0, at) + text + json.slice(at + 1)]);
    const rows = fc.sample(damaged, 2000);
    const parses = (text: string) => {
      try {
        return JSON.parse(text) !== undefined;
      } catch {
        return false;
      }
    };
    expect(await shown('SELECT j IS JSON FROM t', 'j STRING', rows)).toEqual(rows.map(([j]) => [parses(j)]));
  });
});
