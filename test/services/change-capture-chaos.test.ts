// Random writes go on during the snapshot and after it, while the job is killed and the database is restarted. The
// database's own answer is the judge. SEED=n gives other writes and kills; the timing is the machine's.

import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { type Random, seededRandom } from '../chaos/test-support/random.ts';
import { startCli, tempFolder } from '../test-support/cli.ts';
import { useCapturedDatabase } from './test-support/change-capture.ts';
import { DATABASES } from './test-support/databases.ts';

const SEED = Number(process.env.SEED ?? 1);
const JOB = join(import.meta.dirname, 'jobs/captured-orders.ts');
const [KILLS, KILLS_IN_SNAPSHOT, BATCHES_PER_PROCESS] = [30, 15, 25];
const SOURCES = 7;
const [IDS, CUSTOMERS] = [1500, 100];
/** Their order depends on the collation. */
const SHOPS = ['a', 'B', 'c', 'D'];
const ORDER = 'id INT, customer INT, amount INT';
const TARGETS = {
  stream_copy: 'SELECT * FROM orders',
  sql_copy: 'SELECT * FROM orders',
  filtered: 'SELECT * FROM orders WHERE amount % 2 = 0',
  joined: 'SELECT orders.* FROM orders JOIN customers ON customers.id = customer WHERE segment = 0',
  by_shop: 'SELECT shop, SUM(amount) FROM orders GROUP BY shop',
  by_segment:
    'SELECT segment, COUNT(*), SUM(amount) FROM orders JOIN customers ON customers.id = customer GROUP BY segment',
};

function drawWrite({ below }: Random) {
  const [shop, id] = [() => `'${SHOPS[below(SHOPS.length)]}'`, () => 1 + below(IDS)];
  const some = () => ((first) => `WHERE shop = ${shop()} AND id BETWEEN ${first} AND ${first + below(3)}`)(id());
  const insert = () => `INSERT INTO orders VALUES (${shop()}, ${id()}, ${1 + below(CUSTOMERS)}, ${below(1000)})`;
  const writes = [
    ...[insert, insert, () => `DELETE FROM orders ${some()}`],
    () => `UPDATE orders SET amount = amount + 1, customer = ${1 + below(CUSTOMERS)} ${some()}`,
    () => `UPDATE orders SET shop = ${shop()}, id = ${IDS + 1} - id ${some()}`,
    () => `UPDATE customers SET segment = ${below(3)} WHERE id = ${1 + below(CUSTOMERS)}`,
  ];
  return writes[below(writes.length)]();
}

describe.each(DATABASES)('$name', (database) => {
  const db = useCapturedDatabase(database);

  async function createTables() {
    const shop = `shop VARCHAR(9) COLLATE ${db.isPostgres ? '"und-x-icu"' : 'utf8mb4_general_ci'}`;
    for (const table of ['orders', 'stream_copy', 'sql_copy', 'filtered', 'joined'])
      await db.create(table, `${shop}, ${ORDER}, PRIMARY KEY (shop, id)`);
    await db.create(
      'customers',
      'id INT PRIMARY KEY, segment INT',
      `INSERT INTO customers SELECT n, n % 3 FROM ${db.series(CUSTOMERS)}`,
    );
    await db.create('by_shop', `${shop} PRIMARY KEY, amount INT`);
    await db.create('by_segment', 'segment INT PRIMARY KEY, orders INT, amount INT');
    await db.sql(
      ...SHOPS.map(
        (name) =>
          `INSERT INTO orders SELECT '${name}', n, 1 + n % ${CUSTOMERS}, n FROM ${db.series(IDS)} AND n % 5 > 0`,
      ),
    );
    const order = `shop STRING, ${ORDER}, PRIMARY KEY (shop, id) NOT ENFORCED`;
    const jdbc = (table: string, guarantee = 'at-least-once') =>
      `WITH ('connector' = 'jdbc', 'url' = '${db.url}', 'table-name' = '${table}', 'sink.delivery-guarantee' = '${guarantee}')`;
    return `
      CREATE TABLE orders (${order}) ${db.cdcOptions('orders', { 'scan.incremental.snapshot.chunk.size': '5' })};
      CREATE TABLE customers (id INT, segment INT, PRIMARY KEY (id) NOT ENFORCED) ${db.cdcOptions('customers')};
      CREATE TABLE sql_copy (${order}) ${jdbc('sql_copy')};
      CREATE TABLE filtered (${order}) ${jdbc('filtered')};
      CREATE TABLE joined (${order}) ${jdbc('joined', 'exactly-once')};
      CREATE TABLE by_segment (segment INT, orders BIGINT, amount INT, PRIMARY KEY (segment) NOT ENFORCED) ${jdbc('by_segment')};`;
  }

  /** Gives the number of transactions that were committed. */
  function keepWriting(random: Random) {
    let isOn = true;
    let commits = 0;
    const writing = (async () => {
      for (let session = db.session(); isOn; await sleep(15)) {
        const ending = random.below(10) === 0 ? 'ROLLBACK' : 'COMMIT';
        try {
          for (const statement of ['BEGIN', drawWrite(random), drawWrite(random), ending])
            await session.query(statement);
          if (ending === 'COMMIT') commits++;
        } catch {
          // A key was taken, or the server is down.
          await session.query('ROLLBACK').catch(() => (session = db.session()));
        }
      }
      return commits;
    })();
    const stop = () => ((isOn = false), writing);
    onTestFinished(async () => void (await stop()));
    return stop;
  }

  test(
    `after ${KILLS} SIGKILLs and two restarts, each target equals its query (seed ${SEED})`,
    { timeout: 1_200_000 },
    async () => {
      const [random, folder, declarations] = [seededRandom(SEED), tempFolder(), await createTables()];
      const writers = [1, 2].map((writer) => keepWriting(seededRandom(SEED * 10 + writer)));
      const startJob = (kills: number) => {
        const batches = kills < KILLS_IN_SNAPSHOT ? String(BATCHES_PER_PROCESS) : 'all';
        const options = ['--checkpoint-dir', folder, '-p', kills % 10 === 5 ? '2' : '1'];
        return startCli(['run', JOB, ...options, '--', db.url, declarations, batches], {
          env: { TMPDIR: tempFolder() },
        });
      };
      let job = startJob(0);
      async function whileAlive(check: () => unknown) {
        await vi.waitFor(() => job.child.exitCode ?? check(), { timeout: 180_000, interval: 20 });
        expect(job.child.exitCode, job.output.stderr).toBeNull();
      }
      const latest = () => Math.max(0, ...readdirSync(folder).map((file) => Number(/^chk-(\d+)/.exec(file)?.[1] ?? 0)));
      const checkpoints = (count: number, since = latest()) =>
        whileAlive(() => expect(latest()).toBeGreaterThanOrEqual(since + count));

      for (let kills = 1; kills <= KILLS; kills++) {
        // Checkpoints go on while a source connects, so they alone do not show that this process got anywhere.
        await whileAlive(() => expect(job.output.stderr).toContain('Reading'));
        await checkpoints(2);
        if (kills === 8 || kills === 22) {
          await (kills === 8 ? db.server.kill() : db.server.stop());
          await db.server.start();
          await checkpoints(2);
        }
        await sleep(random.below(100));
        job.child.kill('SIGKILL');
        expect((await job.result).code, job.output.stderr).toBeNull();
        if (kills === KILLS_IN_SNAPSHOT) {
          const [copied] = await db.numbers('SELECT COUNT(*) FROM stream_copy');
          expect(copied).toBeGreaterThan(0);
          expect(await db.numbers(`SELECT COUNT(*) FROM stream_copy WHERE shop = 'D' AND id > ${IDS - 20}`)).toEqual([
            0,
          ]);
        }
        job = startJob(kills);
      }
      // One for each source: no run has left one behind.
      if (db.isPostgres) expect(await db.numbers('SELECT COUNT(*) FROM pg_replication_slots')).toEqual([SOURCES]);
      for (const stop of writers) expect(await stop()).toBeGreaterThan(0);

      for (const [target, query] of Object.entries(TARGETS)) {
        const linesOf = async (select: string) => new Set((await db.sql(select)).map((row) => row.join()));
        const expected = await linesOf(query);
        await whileAlive(async () => {
          const found = await linesOf(`SELECT * FROM ${target}`);
          const [missing, extra] = [
            [...expected].filter((line) => !found.has(line)),
            [...found].filter((line) => !expected.has(line)),
          ];
          expect({ target, missing, extra }).toEqual({ target, missing: [], extra: [] });
        });
      }
    },
  );
});
