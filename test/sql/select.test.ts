import { describe, expect, test } from 'vitest';
import { compile, query } from './test-support/sql.ts';

const tables = {
  t: {
    columns: 'id INT, name STRING, price DECIMAL(5, 2), doubled AS id * 2',
    rows: [
      [1, 'a', '1.50'],
      [2, null, '2.25'],
      [3, 'c', null],
    ],
  },
  u: {
    columns: 'id INT, place ROW<city STRING, zip INT>',
    rows: [
      [1, { city: 'Oslo', zip: 150 }],
      [4, null],
    ],
  },
};
const rowsOf = async (sql: string) =>
  (await query(sql, { tables, views: { cheap: 'SELECT id FROM t WHERE price < 2' } })).rows;
const columnsOf = (sql: string) => compile(sql, { tables }).columns;

describe('a query', () => {
  test.each([
    [
      'SELECT doubled, price * id FROM t WHERE name IS NOT NULL',
      [
        [2, 1.5],
        [6, null],
      ],
    ],
    [
      'SELECT x.place.city, place.zip FROM u x',
      [
        ['Oslo', 150],
        [null, null],
      ],
    ],
    ['SELECT place.* FROM u WHERE id = 1', [['Oslo', 150]]],
    ['SELECT * FROM cheap', [[1]]],
    ["SELECT b FROM (VALUES (1, 'x'), (2, 'y')) AS v (a, b) WHERE a = 2", [['y']]],
    ['SELECT 1 + 2, CAST(NULL AS INT)', [[3, null]]],
    ['WITH w (n) AS (SELECT id FROM u) SELECT n FROM w UNION ALL SELECT n + 0.5 FROM w', [[1.5], [1], [4.5], [4]]],
    ["SELECT TIMESTAMP '2025-03-01 08:00:00.5' + INTERVAL '1 02:03:04.25' DAY TO SECOND", [['2025-03-02 10:03:04.75']]],
    ["SELECT DATE '2024-01-31' + INTERVAL '1-1' YEAR TO MONTH", [['2025-02-28']]],
    ['SELECT CASE WHEN id > 9 THEN 1 / 0 ELSE id END FROM u', [[1], [4]]],
  ])('%s', async (sql, rows) => expect(await rowsOf(sql)).toEqual(rows));

  test('names its columns as Flink does', () => {
    expect(columnsOf("SELECT id, id, id + 1, 1.50, 3000000000, 'ab', 1e0 AS one FROM t")).toEqual([
      ...['id INT', 'id0 INT', 'EXPR$2 INT', 'EXPR$3 DECIMAL(3, 2) NOT NULL', 'EXPR$4 BIGINT NOT NULL'],
      ...['EXPR$5 CHAR(2) NOT NULL', 'one DOUBLE NOT NULL'],
    ]);
  });
});

describe('a mistake has its place and its remedy', () => {
  test.each([
    ['SELECT nmae FROM t', 'Line 1, column 8: There is no column nmae. Did you mean name?'],
    [
      'SELECT\n  NAME FROM t',
      'Line 2, column 3: There is no column NAME. Did you mean name? The case of a name counts.',
    ],
    ['SELECT id FROM t, u', 'More than one column is named id. Write t.id or u.id.'],
    ['SELECT place.town FROM u', 'The ROW has no field town. There are: city, zip.'],
    ['SELECT COALESE(id, 1) FROM t', 'There is no function COALESE. Did you mean COALESCE?'],
    ['SELECT id FROM t WHERE id', 'column 24: WHERE needs a condition, and this is INT.'],
    ['SELECT name FROM t GROUP BY 1', 'a number in GROUP BY is a constant and not a position'],
    ['SELECT name, id + 1 FROM t GROUP BY name', 'column 14: id is not grouped.'],
    ['SELECT id FROM t WHERE COUNT(*) > 1', 'The aggregate COUNT may stand only in SELECT'],
    ['SELECT ROW_NUMBER() FROM t', 'ROW_NUMBER needs a window'],
    ['SELECT id FROM t UNION SELECT id, id FROM u', 'The first part of this UNION has 1 columns, and this has 2.'],
    ["SELECT DATE '2025-13-01'", "This is not a DATE, such as '2025-03-01'."],
    ["SELECT INTERVAL '1:75' HOUR TO MINUTE", 'This is not an interval of HOUR, MINUTE'],
    [
      "SELECT * FROM TUMBLE(TABLE t, DESCRIPTOR(id), INTERVAL '1' DAY)",
      'A window goes by a timestamp, and this is INT.',
    ],
    ['SELECT (SELECT id, id FROM u) FROM t', 'This subquery must have one column, and has 2.'],
    ['SELECT CAST(place AS INT) FROM u', 'cannot be cast to INT'],
  ])('%s', (sql, message) => expect(() => compile(sql, { tables })).toThrow(message));
});

test('names and literals are never read as code', async () => {
  const name = '"]; throw 1; //\\';
  const odd = { t: { columns: `\`${name}\` STRING, \`__proto__\` INT`, rows: [['x', 1]] } };
  const { rows } = await query(`SELECT \`${name}\` || '\`); throw 1; /*', __proto__ FROM t`, { tables: odd });
  expect(rows).toEqual([['x`); throw 1; /*', 1]]);
});
