import { describe, expect, test } from 'vitest';
import { Catalog, Session, statementsOf, type StoredCatalog } from '../../packages/sql/src/session/index.ts';
import { scalarFunction } from '../../src/sql.ts';

const { signature } = scalarFunction({ parameters: ['INT'], returns: 'INT', evaluate: (n) => n });

/** Runs scripts in one session, and gives the last outcome. */
function open(catalog?: Catalog) {
  const session = new Session({ catalog, folder: '/project', signatureOf: async () => signature });
  const run = async (script: string) => {
    let outcome: any;
    for (const statement of statementsOf(script)) outcome = await session.execute(statement, script);
    return outcome;
  };
  return {
    run,
    rows: async (script: string) => (await run(script)).rows,
    names: async (script: string) => (await run(script)).rows.flat(),
  };
}

const FILE = "'connector' = 'filesystem', 'path' = 'x', 'format' = 'json'";
const T = `CREATE TABLE t (id INT PRIMARY KEY NOT ENFORCED, ts TIMESTAMP(3), twice AS id * 2, WATERMARK FOR ts AS ts) WITH (${FILE});`;

test('DESCRIBE has the columns of Flink', async () => {
  expect(await open().rows(`${T} DESCRIBE t`)).toEqual([
    ['id', 'INT', false, 'PRI(id)', null, null],
    ['ts', 'TIMESTAMP(3) *ROWTIME*', true, null, null, 'ts'],
    ['twice', 'INT', false, null, 'AS id * 2', null],
  ]);
});

test('SHOW CREATE gives a statement that makes the same object, and hides passwords', async () => {
  const [[text]] = await open().rows(`
    CREATE TABLE \`a\`\`b\` (r ROW<\`end\` INT NOT NULL> COMMENT 'it''s', p STRING, m STRING METADATA FROM 'k' VIRTUAL)
    COMMENT 'c' PARTITIONED BY (p) WITH ('password' = 'hunter2'); SHOW CREATE TABLE \`a\`\`b\``);
  expect(text).not.toContain('hunter2');
  expect(await open().names(`${text}; SHOW CREATE TABLE \`a\`\`b\``)).toEqual([text]);
  expect(text).toContain("`r` ROW<`end` INT NOT NULL> COMMENT 'it''s'");
});

test('a view finds its tables where it was made, and a temporary table hides a lasting one', async () => {
  const { run, names } = open();
  await run(`${T} CREATE VIEW v (a) AS SELECT id FROM t; CREATE DATABASE d; USE d; CREATE TABLE t (other INT)`);
  expect((await run('SELECT * FROM default_database.v')).job.results.columns[0].name).toBe('a');
  expect((await names('CREATE TEMPORARY TABLE t (hiding INT); DESC t'))[0]).toBe('hiding');
  expect((await names('DROP TEMPORARY TABLE t; DESC t'))[0]).toBe('other');
  expect(await names("SHOW TABLES FROM default_database NOT ILIKE 'T%'")).toEqual(['v']);
});

test('CURRENT_DATABASE() is the one that USE chose', async () => {
  expect(await open().names('CREATE DATABASE sales; USE sales; EXPLAIN SELECT CURRENT_DATABASE()')).toEqual([
    expect.stringContaining("'sales'"),
  ]);
});

test('what lasts is stored as JSON and shared, and a change that cannot be stored does not happen', async () => {
  let stored!: StoredCatalog;
  const first = open(new Catalog(undefined, (next) => (stored = JSON.parse(JSON.stringify(next)))));
  await first.run(`${T} CREATE TEMPORARY VIEW gone AS SELECT 1; CREATE FUNCTION f AS './f.ts#f'`);
  const second = open(new Catalog(stored, () => expect.fail('The disk is full')));
  await expect(second.run('DROP TABLE t')).rejects.toThrow('The disk is full');
  expect(await second.names('SHOW TABLES')).toEqual(['t']);
  const { job } = await second.run('SELECT F(id), default_database.f(1) FROM t');
  expect(job.functions.map(({ reference }: any) => reference.module)).toEqual(['/project/f.ts', '/project/f.ts']);
  expect(() => new Catalog({ ...stored, version: 2 })).toThrow('version 2');
});

test('LIKE merges as told', async () => {
  const [[text]] = await open().rows(`${T}
    CREATE TABLE u (more INT, twice AS id + id) WITH ('path' = 'y') LIKE t (OVERWRITING GENERATED EXCLUDING CONSTRAINTS); SHOW CREATE TABLE u`);
  expect(text.replace(/\s+/g, ' ')).toContain(
    "( `id` INT NOT NULL, `ts` TIMESTAMP(3), `twice` AS id + id, `more` INT, WATERMARK FOR `ts` AS ts ) WITH ( 'connector' = 'filesystem', 'path' = 'y', 'format' = 'json' )",
  );
});

test('ALTER TABLE moves, renames and drops', async () => {
  const rows = await open().rows(`${T} ALTER TABLE t ADD (a INT FIRST, b INT AFTER id); ALTER TABLE t MODIFY a BIGINT;
    ALTER TABLE t RENAME b TO c; ALTER TABLE t DROP WATERMARK; ALTER TABLE t DROP ts; ALTER TABLE t RENAME TO u; DESC u`);
  expect(rows.map(([name, type]: string[]) => `${name} ${type}`)).toEqual(['a BIGINT', 'id INT', 'c INT', 'twice INT']);
});

test('CREATE TABLE AS makes the table and a job; EXPLAIN makes neither', async () => {
  const { run, names } = open();
  const create = "CREATE TABLE u (extra INT) WITH ('connector' = 'print') AS SELECT id FROM t";
  expect((await names(`${T} EXPLAIN ${create}`))[0]).toMatch(/^Sink\(table=\[u\]/);
  expect((await run(create)).job.name).toBe('insert-into_u');
  expect((await run('DESC u')).rows.map(([name]: string[]) => name)).toEqual(['extra', 'id']);
});

test.each([
  ["CREATE TABLE r (a INT) WITH ('password' = 'hunter2' 'x' = 'y')", 'column 53'],
  ["CREATE TABLE r (a INT) WITH ('password' 'hunter2')", 'column 41'],
  ["CREATE TABLE r (a INT) WITH ('password' = 'hunter2)", 'column 43'],
  ["CREATE TABLE r (a INT) WITH ('password' = hunter2, 'x' = 'y')", "*******, 'x' = 'y')"],
  ["CREATE TABLE r (a INT) WITH ('password' = 'it's hunter2')", "a ' within it as ''"],
  ["CREATE TABLE r (a INT) WITH ('password' = `a,b) hunter2`)", 'column 43'],
  ["CREATE TABLE r (a INT) WITH (connector = jdbc, password = 'hunter2')", 'found "connector"'],
  ["CREATE TABLE r (a INT) WITH ('url' = redis://u:hunter2@h)", 'column 38'],
  ['SET s3.secret-key: hunter2', 'Line 1'],
  ["SELECT 1 WHERE 'token' = a\nAND AND b; SET 'password' = hunter2", 'Line 2, column 5: Expected'],
  ["CREATE TABLE r (a INT, a INT) WITH ('url' = 'redis://u:hunter2@h')", 'Line 1'],
  [`${T} SELECT * FROM t /*+ OPTIONS('password' = 'it''s hunter2') */`, 'does not know'],
])('an error quotes no password: %s', async (script, part) => {
  const { message } = await open()
    .run(script)
    .catch((error) => error);
  expect(message).toContain(part);
  expect(message).not.toContain('hunter2');
});

test("SHOW CREATE VIEW hides a hint's password", async () => {
  const [text] = await open()
    .names(`CREATE TABLE s (a INT) WITH ('connector' = 'redis', 'url' = 'redis://h', 'stream' = 's');
    CREATE VIEW v AS SELECT a FROM s /*+ OPTIONS('password' = 'hunter2') */ WHERE a > 0; SHOW CREATE VIEW v`);
  expect(text).toContain("OPTIONS('password' = '*******')");
});

test('a file that cannot be read has its place in the script', async () => {
  await expect(open().run("SELECT *\nFROM 'absent.csv'")).rejects.toThrow(
    /^Line 2, column 6: Cannot read .*absent.csv/,
  );
});

describe('settings', () => {
  test("reach the job, under Flink's older names too", async () => {
    const { job } = await open()
      .run(`SET 'pipeline.name' = 'n'; SET parallelism.default = 3; SET 'state.backend' = 'rocksdb';
      SET 'execution.checkpointing.interval' = '2 min'; SET 'state.checkpoints.dir' = 'file:///c'; SET 'table.exec.mini-batch.size' = '5';
      CREATE TABLE ticks (n INT) WITH ('connector' = 'datagen');
      CREATE TABLE void WITH ('connector' = 'blackhole') AS SELECT * FROM ticks`);
    expect(JSON.parse(JSON.stringify(job))).toMatchObject({
      name: 'n',
      environment: {
        parallelism: 3,
        stateBackend: 'disk',
        checkpoints: { dir: expect.stringMatching(/^\/c\/into-void@\w+$/), interval: 120_000 },
      },
    });
  });

  test('in batch mode nothing is taken back, so a file can take a grouping', async () => {
    const { run } = open();
    const insert = 'INSERT INTO t SELECT CAST(COUNT(*) AS INT), ts FROM t GROUP BY ts';
    await expect(run(T + insert)).rejects.toThrow();
    expect((await run(`SET 'execution.runtime-mode' = 'batch'; ${insert}`)).kind).toBe('job');
    await expect(run(`RESET; ${insert}`)).rejects.toThrow();
  });
});

test("a stored plan holds none of its tables' options", async () => {
  const { job } = await open().run(`${T} SELECT * FROM t /*+ OPTIONS('path' = 'private') */`);
  expect(job.plan.text).not.toContain('private');
  expect(JSON.stringify(job.plan.options)).toContain('private');
});

test.each([
  ['SELECT * FROM ▶tt', 'There is no table tt. Did you mean t?'],
  ['CREATE VIEW ▶t AS SELECT 1', 'There is a table t already.'],
  ['CREATE TABLE u (a INT, ▶a INT)', 'The column a is given twice.'],
  ['CREATE TABLE ▶u (a INT, b AS c)', 'In the column b of u: There is no column c'],
  ['CREATE TABLE ▶nowhere.u (a INT)', 'There is no database'],
  ['CREATE TABLE u (twice AS 1) ▶LIKE t', 'add (OVERWRITING GENERATED)'],
  ['CREATE TABLE u (a INT) DISTRIBUTED ▶INTO 2 BUCKETS', 'DISTRIBUTED BY is not supported'],
  ['ALTER TABLE ▶t DROP ts', 'In the watermark of t'],
  ['DROP VIEW ▶t', 't is a table, not a view.'],
  ['CREATE DATABASE d; CREATE VIEW d.v AS SELECT 1; DROP DATABASE ▶d', 'add CASCADE'],
  ["CREATE CATALOG ▶c WITH ('type' = 'hive')", 'generic_in_memory'],
  ["CREATE FUNCTION f ▶AS 'com.example.F' LANGUAGE JAVA", 'written in TypeScript or JavaScript'],
  ["▶SET 'table.exec.state.tll' = '1h'", "Did you mean 'table.exec.state.ttl'?"],
  ["▶SET 'table.local-time-zone' = 'Mars/Base'", 'must be a time zone'],
  ["▶SET 'table.exec.legacy-cast-behaviour' = 'enabled'", "supported only as 'disabled'"],
])('refuses %s', async (marked, reason) => {
  const { run, names } = open();
  const error = await run(`${T}\n${marked.replace('▶', '')}`).catch((thrown) => thrown);
  expect(error).toMatchObject({ reason: expect.stringContaining(reason), line: 2, column: marked.indexOf('▶') + 1 });
  expect(await names('SHOW TABLES')).toEqual(['t']);
});
