import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { fileTable, folderWith, runScript, withOptions } from '../sql/test-support/scripts.ts';
import { startOpenSearch, type TestOpenSearch } from './test-support/opensearch.ts';
import { startRedis, type TestRedis } from './test-support/redis.ts';

const COLUMNS = 'shop STRING, d DATE, total DECIMAL(5, 2), tags ARRAY<STRING>';
const KEYED = `${COLUMNS}, PRIMARY KEY (shop, d) NOT ENFORCED`;
const d = '2024-03-01';
const EVENTS = [
  { op: 'c', after: { shop: 'a:1', d, total: 1, tags: ['old'] } },
  { op: 'c', after: { shop: 'b', d, total: 2 } },
  { op: 'c', after: { shop: 'c', d, total: 3, tags: ['x'] } },
  { op: 'u', after: { shop: 'a:1', d, total: 1.5 } },
  { op: 'd', before: { shop: 'b', d } },
];
const changes = () =>
  fileTable(
    'changes',
    KEYED,
    folderWith({ a: EVENTS.map((event) => JSON.stringify(event)).join('\n') }),
    'debezium-json',
  );

describe('redis', () => {
  let redis: TestRedis;
  beforeAll(async () => void (redis = await startRedis()));
  afterAll(() => redis.close());
  const table = (name: string, columns: string, options = {}) =>
    `CREATE TABLE ${name} (${columns}) ${withOptions({ connector: 'redis', url: redis.url, ...options })};`;

  test.each([
    ['hashes', {}],
    [
      'texts',
      {
        format: 'json',
        'sink.ttl': '1 h',
        'lookup.cache': 'PARTIAL',
        'lookup.partial-cache.expire-after-write': '1 min',
      },
    ],
  ])('keeps a row for each key as %s, and looks them up', async (name, options) => {
    const ddl = table(name, KEYED, options);
    await runScript(`${changes()} ${ddl} INSERT INTO ${name} SELECT * FROM changes`, { parallelism: 2 });
    expect((await redis.client.keys(`${name}:*`)).sort()).toEqual([`${name}:a\\:1:${d}`, `${name}:c:${d}`]);
    const asked = fileTable(
      'asked',
      'shop STRING, d DATE, p AS PROCTIME()',
      folderWith({ a: `a:1,${d}\nb,${d}\nc,${d}\nc,${d}` }),
      'csv',
    );
    const { rows } = await runScript(`${asked} ${ddl} SELECT a.shop, total, tags FROM asked a
      LEFT JOIN ${name} FOR SYSTEM_TIME AS OF a.p AS r ON a.shop = r.shop AND a.d = r.d`);
    expect(rows).toEqual([
      ['a:1', 1.5, null],
      ['b', null, null],
      ['c', 3, ['x']],
      ['c', 3, ['x']],
    ]);
  });

  test.each([
    ['fields', {}],
    ['payloads', { format: 'csv' }],
  ])('writes and reads a stream of %s', async (stream, options) => {
    const ddl = table('s', 'n BIGINT, note STRING, id STRING METADATA VIRTUAL', {
      stream,
      'scan.bounded.mode': 'latest-offset',
      ...options,
    });
    await runScript(`${ddl} INSERT INTO s VALUES (9007199254740993, 'a, b')`);
    const [[id]] = await redis.client.xrange(stream, '-', '+');
    expect((await runScript(`${ddl} SELECT * FROM s`)).lines).toEqual([
      `{"n":9007199254740993,"note":"a, b","id":"${id}"}`,
    ]);
  });
});

describe('opensearch', () => {
  let node: TestOpenSearch;
  beforeAll(async () => void (node = await startOpenSearch()), 600_000);
  afterAll(() => node.close());

  test('keeps a document for each key, in the index that its row names', async () => {
    const options = withOptions({ connector: 'elasticsearch-7', hosts: node.url, index: 'totals-{d|yyyy-MM}' });
    await runScript(`${changes()} CREATE TABLE o (${KEYED}) ${options}; INSERT INTO o SELECT * FROM changes`, {
      parallelism: 2,
    });
    expect(await node.documents('totals-2024-03')).toEqual({
      [`a:1_${d}`]: { shop: 'a:1', d, total: 1.5, tags: null },
      [`c_${d}`]: { shop: 'c', d, total: 3, tags: ['x'] },
    });
  });

  test('without a key, adds a document for each row', async () => {
    await runScript(
      `CREATE TABLE o (n INT) ${withOptions({ connector: 'opensearch', hosts: node.url, index: 'plain' })}; INSERT INTO o VALUES (1), (1)`,
    );
    expect(Object.values(await node.documents('plain'))).toEqual([{ n: 1 }, { n: 1 }]);
  });
});
