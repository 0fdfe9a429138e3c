import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { type HBaseServer, launchHBase } from '../../scripts/services/hbase.ts';
import { hbaseLookup, hbaseSink, hbaseSource } from '../../src/hbase.ts';
import { Decimal } from '../../src/index.ts';
import { fileTable, folderWith, runScript, withOptions } from '../sql/test-support/scripts.ts';
import { eventually, installedFolder } from '../test-support/cli.ts';
import { partitionedSource, run, sorted } from '../test-support/jobs.ts';
import { type Passing, putRows, type Rows, startRestGate, storedRows } from './test-support/hbase.ts';
import { restartsOf, restartsWith, startKillable, startLasting, upTo } from './test-support/store-jobs.ts';

// Making a table is slow, so each test has a column family of its own in one table of four regions.
const table = 'version';
const FAMILIES = upTo(30).map((n) => `f${n}`);
let server: HBaseServer;
let url: string;
beforeAll(async () => {
  server = await launchHBase({ [table]: { families: [...FAMILIES, 'shared'], splits: ['6b30353030', '6c', '80ff'] } });
  url = server.url;
}, 600_000);
afterAll(() => server.close());

let f: string;
beforeEach(() => void (f = FAMILIES.shift()!));

const put = (rows: Rows) => putRows(url, `default:${table}`, rows);
const stored = (family = f) => storedRows(url, `default:${table}`, family);
const keyOf = (n: number) => `k${String(n).padStart(4, '0')}`;
const fill = (count: number) => put(Object.fromEntries(upTo(count).map((n) => [keyOf(n), { [`${f}:v`]: `${n}` }])));
const target = (options?: object): any => ({ url, table, families: { [f]: { v: 'string' } }, ...options });
const isPage = ({ method, path }: Passing) => method === 'GET' && path.includes('/scanner/');

const scan = async (options?: object, parallelism = 1): Promise<any[]> =>
  (await run((env) => env.fromSource(hbaseSource(target(options))), { parallelism })).output;
const scanKeys = async (options?: object) => (await scan(options)).map(({ key }) => key);
const write = (records: unknown[], options?: object) =>
  run((env) => void env.fromCollection(records).sinkTo(hbaseSink(target(options))), { bufferTimeout: 'never' });
const lookUp = (keys: unknown[], options?: object) =>
  run((env) =>
    env
      .fromCollection(keys)
      .mapAsync(hbaseLookup(target({ key: (key: any) => key, join: (_: any, row: any) => row ?? 'none', ...options }))),
  );
const ddl = (columns: string, options = {}) =>
  `CREATE TABLE h (${columns}) ${withOptions({ connector: 'hbase-2.2', 'table-name': table, url, ...options })};`;

describe('keys and values', () => {
  test('awkward keys and qualifiers are put, scanned, looked up and deleted as data', async () => {
    const texts = ['a', 'a/b', 'a,b', 'a*', '*', '..', '%2F', 'a b+c', '?x=1#', 'schema', 'scanner', 'é🌊', 'a\0'];
    const spelling = ['multiget', 'multigetAAAA', 'regions'].map((word) => Buffer.from(word, 'base64url'));
    const binary = [[0], [0x80, 0xff], [0xff, 0xff], [0xfb, 0xff, 0xfe]].map((bytes) => Buffer.from(bytes));
    const keys = [...texts.map((text) => Buffer.from(text)), ...spelling, ...binary, Buffer.alloc(32_000, 'z')]
      .sort(Buffer.compare)
      .map((key) => new Uint8Array(key));
    const options = { keyType: 'bytes', families: { [f]: { '': 'string', 'a/b,c:*é': 'string' } } };
    const rows = keys.map((key, at) => ({ key, [f]: { '': '', 'a/b,c:*é': `${at}` } }));
    await write(rows, options);
    expect(Object.keys(await stored())).toEqual(keys.map((key) => Buffer.from(key).toString('latin1')));
    expect(await scan(options)).toEqual(rows);
    const asked = [...keys, new Uint8Array(), new Uint8Array(40_000), Buffer.from('b*'), null];
    expect((await lookUp(asked, options)).output).toEqual([...rows, 'none', 'none', 'none', 'none']);
    await write(rows.slice(2), { ...options, action: 'delete' });
    expect(await scan(options)).toEqual(rows.slice(0, 2));
  });

  test("streams and SQL write and read the bytes of Java's Bytes class", async () => {
    const cases: Record<string, [type: string | null, value: unknown, sqlType: string, sqlText: string]> = {
      text: ['string', 'Zoë 🌊', 'STRING', 'Zoë 🌊'],
      yes: ['boolean', true, 'BOOLEAN', 'TRUE'],
      no: ['boolean', false, 'BOOLEAN', 'FALSE'],
      tiny: ['byte', -128, 'TINYINT', '-128'],
      small: ['short', -2, 'SMALLINT', '-2'],
      whole: ['int', 2 ** 31 - 1, 'INT', '2147483647'],
      big: ['long', 1n - 2n ** 63n, 'BIGINT', '-9223372036854775807'],
      single: ['float', 1.5, 'FLOAT', '1.5'],
      twice: ['double', -0.1, 'DOUBLE', '-0.1'],
      price: ['decimal', Decimal.parse('1.28'), 'DECIMAL(5, 2)', '1.28'],
      debt: ['decimal', Decimal.parse('-1.28'), 'DECIMAL(5, 2)', '-1.28'],
      zero: ['decimal', Decimal.parse('0.00'), 'DECIMAL(5, 2)', '0.00'],
      huge: [
        'decimal',
        Decimal.parse('-123456789012345678901234567890.12'),
        'DECIMAL(38, 2)',
        '-123456789012345678901234567890.12',
      ],
      moment: ['timestamp', new Date('1969-12-31T23:59:58.123Z'), 'TIMESTAMP(3)', '1969-12-31 23:59:58.123'],
      birthday: ['int', 19_782, 'DATE', '2024-02-29'],
      noon: ['int', 43_201_000, 'TIME', '12:00:01'],
    };
    const each = <V>(pick: (name: string, parts: (typeof cases)[string]) => V) =>
      Object.entries(cases).map(([name, parts]) => pick(name, parts));
    const printed = (await server.java(join(import.meta.dirname, 'java', 'JavaBytes.java'))).trim().split('\n');
    const java = Object.fromEntries(
      printed
        .map((line) => line.split(' '))
        .map(([name, hex]) => [`${f}:${name}`, Buffer.from(hex, 'hex').toString('latin1')]),
    );
    const families = { [f]: Object.fromEntries(each((name, [type]) => [name, type])) };
    const row = { key: 'stream', [f]: Object.fromEntries(each((name, [, value]) => [name, value])) };
    const create = ddl(`k STRING, ${f} ROW<${each((name, [, , type]) => `\`${name}\` ${type}`).join()}>`);
    await write([row], { families });
    await runScript(
      `${create} INSERT INTO h VALUES ('sql', ROW(${each((_, [, , type, text]) => `CAST('${text}' AS ${type})`).join()}))`,
    );
    expect(await stored()).toEqual({ sql: java, stream: java });
    expect(await scan({ families, prefix: 'st' })).toEqual([row]);
    const texts = each((name) => `CAST(h.${f}.\`${name}\` AS STRING)`).join();
    expect((await runScript(`${create} SELECT ${texts} FROM h WHERE k = 'sql'`)).rows).toEqual([
      each((_, parts) => parts[3]),
    ]);
  });

  test('a cell that does not fit its type is named, and its row can be set aside', async () => {
    await put({ 'bad\xff': { [`${f}:v`]: 'abc' }, good: { [`${f}:v`]: '\0\0\0\x07' } });
    const options = { keyType: 'bytes', families: { [f]: { v: 'int' } } };
    await expect(scan(options)).rejects.toThrow(new RegExp(`the cell ${f}:v has 3 bytes, not 4[^]*row bad\\\\xFF`));
    await expect(lookUp([Buffer.from('bad\xff', 'latin1')], options)).rejects.toThrow('The row "bad\\xFF" of');
    const { output, dropped } = await run((env) => env.fromSource(hbaseSource(target(options))).skipFailingRecords());
    expect([output.map((row: any) => row[f].v), dropped.length]).toEqual([[7], 1]);
  });
});

describe('a scan', () => {
  test('reads each region in parallel, and keeps to its bounds', async () => {
    await fill(3000);
    const all = upTo(3000).map((n) => ({ key: keyOf(n), [f]: { v: `${n}` } }));
    const gate = await startRestGate(url);
    expect(sorted(await scan({ url: gate.url }, 3))).toEqual(all);
    const starts = gate.requests
      .filter(({ method }) => method === 'POST')
      .map(({ body }) => JSON.parse(`${body}`).startRow);
    expect(starts.map(atob)).toEqual(expect.arrayContaining(['', 'k0500', 'l', '\x80\xff']));
    expect(await scanKeys({ from: 'k0499', to: 'k0502' })).toEqual(['k0499', 'k0500', 'k0501']);
    expect(await scanKeys({ prefix: 'k000' })).toEqual(upTo(9).map(keyOf));
    expect(await scanKeys({ from: 'k0007', to: 'k0007' })).toEqual([]);
  });

  test('misses and repeats nothing when scanners expire, replies are lost, or a failure passes for the end', async () => {
    await fill(1200);
    const faults: ((page: Passing) => Promise<Response | 'cut' | undefined>)[] = [
      async ({ path }) => void (await fetch(url + path, { method: 'DELETE' })),
      async ({ forward }) => (await forward(), 'cut'),
      ...upTo(3).map(() => async () => new Response(null, { status: 204 })),
    ];
    let pages = 0;
    const gate = await startRestGate(url, (request) =>
      isPage(request) && ![0, 2, 4].includes(pages++) ? faults.shift()?.(request) : undefined,
    );
    expect(await scanKeys({ url: gate.url })).toEqual(upTo(1200).map(keyOf));
    expect(faults).toEqual([]);
  });

  test('fails when the server hides an error behind an empty scanner', async () => {
    // With no grant to see the schema, nothing tells beforehand that the family is missing.
    const gate = await startRestGate(url, ({ path }) =>
      path.endsWith('/schema') ? new Response('', { status: 403 }) : undefined,
    );
    await expect(scan({ url: gate.url, families: { absent: 'string' }, retryFor: 0 })).rejects.toThrow('answered 500');
  });

  test('goes on by key after a kill, at another parallelism, although earlier rows have gone', async () => {
    await fill(1500);
    const cwd = installedFolder({
      'job.ts': `import { existsSync } from 'node:fs';
        import { createEnvironment } from 'millrace';
        import { hbaseSink, hbaseSource } from 'millrace/hbase';
        const env = createEnvironment();
        const table = { url: '${url}', table: '${table}' };
        env.fromSource(hbaseSource({ ...table, families: { ${f}: { v: 'string' } }, from: 'k' }))
          .map((row) => {
            if (!existsSync('last run')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
            return { all: 0, count: 1, sum: Number(row.${f}.v) };
          })
          .keyBy('all')
          .reduce((a, b) => ({ all: 0, count: a.count + b.count, sum: a.sum + b.sum }))
          .sinkTo(hbaseSink({
            ...table,
            families: { ${f}: { total: 'string' } },
            row: ({ count, sum }) => ({ key: 'a', ${f}: { total: count + ' ' + sum } }),
          }));
        await env.execute();`,
    });
    const progress = async () => parseInt((await stored()).a?.[`${f}:total`] ?? '0');
    const job = startKillable(1, { cwd });
    await eventually(async () => expect(await progress()).toBeGreaterThan(20));
    // A checkpoint that was begun after those rows must be stored.
    const begun = lastCheckpoint(cwd);
    await eventually(() => expect(lastCheckpoint(cwd)).toBeGreaterThan(begun + 2));
    await job.kill();
    expect(await progress()).toBeLessThan(1500);
    await write(
      upTo(20).map((n) => ({ key: keyOf(n) })),
      { action: 'delete' },
    );
    writeFileSync(join(cwd, 'last run'), '');
    const { code, stderr } = await startKillable(2, { cwd }).result;
    expect(code, stderr).toBe(0);
    expect(stderr).not.toContain('cannot replay');
    expect((await stored()).a).toEqual({ [`${f}:total`]: `1500 ${(1500 * 1501) / 2}` });
  });
});

function lastCheckpoint(cwd: string) {
  const names = readdirSync(join(cwd, 'checkpoints'));
  return Math.max(0, ...names.map((name) => Number(/chk-(\d+)/.exec(name)?.[1] ?? 0)));
}

describe('the sink', () => {
  test('applies puts and deletes of cells and families in order, whatever the batches, and again on a replay', async () => {
    const cell = fc.option(fc.constantFrom('', 'x', 'y'), { freq: 3 });
    const cells = fc.option(fc.dictionary(fc.constantFrom('p', 'q'), cell), { freq: 4 });
    const changes = fc.array(fc.tuple(fc.constantFrom('a', 'm'), cells), { minLength: 8, maxLength: 16 });
    let runs = 0;
    const property = fc.asyncProperty(changes, fc.constantFrom(1, 3, 100), async (list, batchRecords) => {
      const suffix = `-${++runs}`;
      const model: Rows = {};
      for (const [key, values] of list) {
        const all = Object.entries(values ? { ...model[key + suffix], ...values } : {});
        model[key + suffix] = Object.fromEntries(all.filter(([, value]) => value !== null)) as Rows[string];
      }
      const options = { families: { [f]: 'string' } };
      const records = list.map(([key, values]) => ({ key: key + suffix, [f]: values }));
      await write([...records, ...records.slice(4)], { ...options, batchRecords });
      const rows = (await scan(options)).filter(({ key }) => key.endsWith(suffix));
      const expected = Object.entries(model).filter(([, values]) => Object.keys(values).length > 0);
      expect(rows).toEqual(sorted(expected.map(([key, values]) => ({ key, [f]: values }))));
    });
    await fc.assert(property, { numRuns: 10 });
  });

  test('a request that the server applies late changes nothing that came after it', async () => {
    const late: Passing[] = [];
    const gate = await startRestGate(url, (request) => void (request.method !== 'GET' && late.unshift(request)));
    const steps = [
      ['a', 'old'],
      ['b', null],
      ['c', 'old'],
      ['a', 'new'],
      ['b', 'new'],
      ['c', null],
    ];
    await write(
      steps.map(([key, v]) => ({ key, [f]: { v } })),
      { url: gate.url, batchRecords: 1 },
    );
    expect(late).toHaveLength(6);
    for (const { forward } of late) expect((await forward()).status).toBe(200);
    expect(await stored()).toEqual({ a: { [`${f}:v`]: 'new' }, b: { [`${f}:v`]: 'new' } });
  });

  test.each([1, 100])('with timestamps the highest wins, in batches of %d', async (batchRecords) => {
    const steps = [
      ['a', 'new', 20],
      ['a', 'old', 10],
      ['b', null, 10],
      ['b', 'tied', 10],
      ['c', 'kept', 11],
      ['c', null, 10],
    ];
    const row = ([key, v]: any) => ({ key, [f]: { v } });
    await write(steps, { row, timestamp: (step: any) => step[2], batchRecords });
    expect(await stored()).toEqual({ a: { [`${f}:v`]: 'new' }, c: { [`${f}:v`]: 'kept' } });
  });

  test('sets aside the records that cannot be rows, and writes the others in one request', async () => {
    const gate = await startRestGate(url);
    const good = upTo(50).map((n) => ({ key: keyOf(n), [f]: { v: 'x' } }));
    const bad = [{ key: '' }, { key: 1 }, { key: 'a', [f]: { w: 'x' } }, { key: 'a', [f]: { v: 'x'.repeat(2000) } }];
    const sink = hbaseSink(target({ url: gate.url, maxRecordSize: '1KiB' }));
    const { dropped } = await run(
      (env) =>
        void env
          .fromCollection([...bad, ...good])
          .sinkTo(sink)
          .skipFailingRecords(),
      { bufferTimeout: 'never' },
    );
    expect(JSON.stringify(dropped)).toMatch(
      /from 1 to 32000 bytes.*must be a string.*not among the sink's.*limit is 1 KiB/,
    );
    expect(Object.keys(await stored())).toHaveLength(50);
    expect(gate.requests.filter(({ method }) => method === 'PUT')).toHaveLength(1);
  });

  test('restarts while the server refuses the password or is down, and then goes on', async () => {
    let answer: (() => Response | 'cut') | undefined = () => new Response('', { status: 401 });
    const gate = await startRestGate(url, () => answer?.());
    const sink = hbaseSink(target({ url: gate.url, username: 'app', password: 'not-this-one', retryFor: 0 }));
    const job = startLasting((env) => {
      env
        .fromSequence(1, Infinity, { perSecond: 200 })
        .map((n) => ({ key: keyOf(n), [f]: { v: 'x' } }))
        .sinkTo(sink);
    });
    const hasAtLeast = (count: number) =>
      eventually(async () => expect(Object.keys(await stored()).slice(0, count)).toEqual(upTo(count).map(keyOf)));
    await restartsWith(job, 'refused the credentials');
    answer = undefined;
    await hasAtLeast(10);
    answer = () => 'cut';
    await restartsWith(job, 'The connection to HBase');
    answer = undefined;
    await hasAtLeast(Object.keys(await stored()).length + 20);
    expect(restartsOf(job).join()).not.toContain('not-this-one');
  });
});

describe('a lookup', () => {
  test('shares requests between keys, and caches rows and misses', async () => {
    await fill(40);
    const gate = await startRestGate(url);
    const numbers = upTo(1000).map((n) => (n % 50) + 1);
    const { output } = await lookUp(numbers.map(keyOf), { url: gate.url, cache: { ttl: '1h' } });
    expect(output).toEqual(numbers.map((n) => (n <= 40 ? { key: keyOf(n), [f]: { v: `${n}` } } : 'none')));
    const gets = gate.requests.flatMap(({ path }) => (path.includes('multiget') ? path.split('&row=').length - 1 : []));
    expect(gets.reduce((a, b) => a + b)).toBe(50);
    expect(gets.length).toBeLessThan(50);
  });

  test('without a cache, sees each change', async () => {
    const { source, push } = partitionedSource<string>(1);
    const lookup = hbaseLookup(target({ key: (key: string) => key, join: (_: any, row: any) => row?.[f].v ?? 'none' }));
    const job = startLasting((env) => env.fromSource(source).mapAsync(lookup));
    push(0, 'k0001');
    await eventually(() => expect(job.output).toEqual(['none']));
    await fill(1);
    push(0, 'k0001');
    await eventually(() => expect(job.output).toEqual(['none', '1']));
  });
});

test('a missing table or family, or a server that is too old, is named at once', async () => {
  const old = await startRestGate(url, ({ path, forward }) => forward(path.replace(/\?e=.*/, '')));
  for (const use of [scan, (options: object) => write([], options), (options: object) => lookUp(['a'], options)]) {
    await expect(use({ table: 'absent' })).rejects.toThrow('has no table "absent"');
    await expect(use({ families: { absent: 'int' } })).rejects.toThrow('has no column family "absent". It has f1,');
    if (use === scan) expect(await scan({ url: old.url })).toEqual([]);
    else await expect(use({ url: old.url })).rejects.toThrow('is too old');
  }
});

describe('SQL', () => {
  test('keeps the latest row of each key, deletes only its own cells, and looks rows up', async () => {
    await put({ '\0\0\0\x02': { 'shared:other': 'kept' } });
    const events = [
      ...[1, 2, 3].map((id) => ({ op: 'c', after: { id, name: `name ${id}`, n: id } })),
      { op: 'u', after: { id: 1, name: null, n: null } },
      { op: 'u', after: { id: 3, name: '', n: 30 } },
      { op: 'd', before: { id: 2 } },
    ];
    const folder = folderWith({ a: events.map((event) => JSON.stringify(event)).join('\n') });
    const changes = fileTable(
      'c',
      'id INT, name STRING, n SMALLINT, PRIMARY KEY (id) NOT ENFORCED',
      folder,
      'debezium-json',
    );
    const create = ddl(`${f} ROW<name STRING>, id INT, shared ROW<n SMALLINT>, PRIMARY KEY (id) NOT ENFORCED`, {
      'zookeeper.quorum': 'localhost:2181',
      'sink.buffer-flush.max-rows': 1,
      'lookup.cache': 'PARTIAL',
      'lookup.partial-cache.expire-after-write': '1 min',
    });
    await runScript(`${changes} ${create} INSERT INTO h SELECT ROW(name), id, ROW(n) FROM c`, { parallelism: 2 });
    expect(await stored()).toEqual({ '\0\0\0\x01': { [`${f}:name`]: 'null' }, '\0\0\0\x03': { [`${f}:name`]: '' } });
    expect(Object.values(await stored('shared'))).toEqual([
      { 'shared:n': '' },
      { 'shared:other': 'kept' },
      { 'shared:n': '\0\x1e' },
    ]);
    expect((await runScript(`${create} SELECT id, h.${f}.name, h.shared.n FROM h`)).rows).toEqual([
      [1, null, null],
      [3, '', 30],
    ]);
    expect((await runScript(`${create} SELECT COUNT(*) FROM h`)).rows).toEqual([[2]]);
    const asked = fileTable('asked', 'id INT, p AS PROCTIME()', folderWith({ a: '1\n2\n3\n3' }), 'csv');
    const { rows } = await runScript(`${asked} ${create} SELECT a.id, h.id, h.shared.n FROM asked a
      LEFT JOIN h FOR SYSTEM_TIME AS OF a.p ON a.id = h.id`);
    expect(rows).toEqual([
      [1, 1, null],
      [2, null, null],
      [3, 3, 30],
      [3, 3, 30],
    ]);
  });

  test('takes a timestamp, a literal for NULL, and leaves cells alone for NULL if told so', async () => {
    const columns = `k STRING, ${f} ROW<a STRING, b STRING>, t TIMESTAMP_LTZ(3) METADATA FROM 'timestamp'`;
    const insert = (options: object, values: string, time: number) =>
      runScript(`${ddl(columns, options)} INSERT INTO h VALUES ('k', ROW(${values}), TO_TIMESTAMP_LTZ(${time}, 3))`);
    await insert({ 'null-string-literal': 'n/a' }, "CAST(NULL AS STRING), 'first'", 20);
    await insert({}, "'stale', 'stale'", 10);
    await insert({ 'sink.ignore-null-value': true }, "CAST(NULL AS STRING), 'second'", 30);
    expect(await stored()).toEqual({ k: { [`${f}:a`]: 'n/a', [`${f}:b`]: 'second' } });
  });

  test('scans only the keys that a condition allows', async () => {
    await fill(600);
    const gate = await startRestGate(url);
    const create = ddl(`k STRING, ${f} ROW<v STRING>`, { url: gate.url });
    for (const [condition, numbers, start] of [
      ["k = 'k0007'", [7], 'k0007'],
      ["k > 'k0498' AND 'k0501' >= k", [499, 500, 501], 'k0498\0'],
      ["k BETWEEN 'k0002' AND 'k0003'", [2, 3], 'k0002'],
      ["k >= 'k0599' AND k < 'k0600'", [599], 'k0599'],
      ["k < 'k0002' OR k = 'k0600'", [1, 600], ''],
    ] as const) {
      gate.requests.length = 0;
      expect((await runScript(`${create} SELECT k FROM h WHERE ${condition}`)).rows.flat()).toEqual(numbers.map(keyOf));
      const first = gate.requests.find(({ method }) => method === 'POST')!;
      expect(atob(JSON.parse(`${first.body}`).startRow), condition).toBe(start);
    }
  });
});
