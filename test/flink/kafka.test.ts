import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { LOOPBACK } from '../../scripts/services/ports.ts';
import { launchZooKeeper } from '../../scripts/services/zookeeper.ts';
import { type Event, next, type Total } from '../services/test-support/kafka-chaos-totals.ts';
import { type Kafka, startKafka } from '../services/test-support/kafka.ts';
import { startOpenSearch } from '../services/test-support/opensearch.ts';
import { startRedis } from '../services/test-support/redis.ts';
import { until, useFlink } from './test-support/cluster.ts';

const job = join(import.meta.dirname, 'jobs/totals.ts');
const example = (name: string) => join(import.meta.dirname, '../../examples', name, 'job.ts');

let kafka: Kafka;
let zooKeeper: Awaited<ReturnType<typeof launchZooKeeper>>;
afterAll(() => Promise.all([kafka?.close(), zooKeeper?.close()]));

const flink = useFlink(async () => {
  [kafka, zooKeeper] = await Promise.all([startKafka(), launchZooKeeper()]);
  return { zooKeeper: zooKeeper.address };
});

/** Writes events without a pause until `finish`, which checks that each has given its one result. */
async function feed(topic: string) {
  await Promise.all(['events', 'totals'].map((name) => kafka.createTopic(`${topic}-${name}`, { partitions: 3 })));
  const events: Event[] = [];
  let isFeeding = true;
  const feeding = (async () => {
    for (; isFeeding; await sleep(100)) {
      const batch = Array.from({ length: 40 }, (_, at) => ({
        key: `key ${(events.length + at) % 53}`,
        id: events.length + at,
      }));
      events.push(...batch);
      await kafka.produce(
        `${topic}-events`,
        batch.map((event) => ({ key: event.key, value: JSON.stringify(event) })),
      );
    }
  })();
  const stop = () => ((isFeeding = false), feeding);
  onTestFinished(stop);
  const committed = async () =>
    (await kafka.consume(`${topic}-totals`)).map(({ value }) => JSON.parse(value!) as Total);
  return {
    /** Until results are committed for events that are written after this call. */
    async untilFlowing() {
      const from = events.length;
      await until(async () => expect((await committed()).some(({ id }) => id >= from)).toBe(true));
    },
    async finish() {
      await stop();
      const latest = new Map<string, Total>();
      const expected = events.map((event) => latest.set(event.key, next(latest.get(event.key), event)).get(event.key));
      await until(async () => expect(new Set((await committed()).map(({ id }) => id)).size).toBe(events.length));
      expect((await committed()).sort((a, b) => a.id - b.id)).toEqual(expected);
    },
  };
}

test('Kafka to Kafka is exactly-once through kills of a Node child, a TaskManager and the leading JobManager, and a rescale', async () => {
  const flow = await feed('kills');
  const args = ['--', kafka.brokers, 'kills'];
  const first = await flink.submit([job, '-p', '2', ...args]);
  const { jobManager } = flink.local;
  async function outlast(kill: Parameters<typeof flink.outlast>[0]) {
    await flow.untilFlowing();
    await until(() => expect(flink.nodeProcesses()).toHaveLength(3));
    await flink.outlast(kill);
  }

  await outlast(({ pid }) => process.kill(pid, 'SIGKILL'));
  await outlast(({ part }) => part.kill().then(() => part.start()));
  await outlast(() => jobManager.kill().then(() => jobManager.start()));
  await flow.untilFlowing();

  await flink.submit([job, '-p', '3', '--from-savepoint', await flink.stop(first), ...args]);
  await flow.untilFlowing();
  await until(() => expect(flink.nodeProcesses()).toHaveLength(4));
  await flow.finish();
});

test('a savepoint can be restored after its job has gone on, and has used the ids of its transactions again', async () => {
  const late = await feed('late');
  const jobId = await flink.submit([job, '--', kafka.brokers, 'late']);
  await late.untilFlowing();
  const savepoint = await flink.savepoint(jobId);
  for (let times = 0; times < 3; times++) await late.untilFlowing();
  await flink.stop(jobId);
  await flink.submit([job, '--wait', '--from-savepoint', savepoint, '--', kafka.brokers, 'late']);
  await late.untilFlowing();
});

test('a job that is cancelled between checkpoints leaves no transaction open, which would hide all that follows it', async () => {
  for (const name of ['events', 'totals']) await kafka.createTopic(`cancelled-${name}`);
  const jobId = await flink.submit([job, '--wait', '--', kafka.brokers, 'cancelled', '300000']);
  const totals = async (options = {}) => (await kafka.consume('cancelled-totals', options)).map(({ value }) => value);
  await until(async () => {
    await kafka.produce('cancelled-events', [JSON.stringify({ key: 'a', id: 0 })]);
    const written = await totals({ uncommitted: true });
    expect((await totals()).length).toBeLessThan(written.length);
    expect((await flink.get(`/jobs/${jobId}/checkpoints`)).counts.in_progress).toBe(0);
  });
  await flink.cancel(jobId);
  await kafka.produce('cancelled-totals', ['after']);
  await until(async () => expect(await totals()).toContain('after'));
});

test('the example cleansing joins Kafka to Redis', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.close());
  await redis.client.hset('areas', { AREA_US: 'US', AREA_CT: 'TW,HK' });
  for (const topic of ['allData', 'allDataClean']) await kafka.createTopic(topic, { partitions: 2 });
  const messages = ['US', 'hk', 'AQ'].map((countryCode, id) => ({ dt: 'today', countryCode, data: [{ id }] }));
  await kafka.produce(
    'allData',
    messages.map((message) => JSON.stringify(message)),
  );
  const args = ['--brokers', kafka.brokers, '--redis', `redis://${LOOPBACK}:${redis.port}`];
  await flink.submit([example('cleansing'), '-p', '2', '--', ...args]);
  await until(async () => {
    const items = (await kafka.consume('allDataClean')).map(({ value }) => JSON.parse(value!));
    expect(items.sort((a, b) => a.id - b.id)).toEqual(
      ['AREA_US', 'AREA_CT', null].map((area, id) => ({ id, dt: 'today', area })),
    );
  });
});

test('the example report counts into OpenSearch, and sends what is too late back to Kafka', async () => {
  const search = await startOpenSearch();
  onTestFinished(() => search.close());
  for (const topic of ['auditLog', 'lateLog']) await kafka.createTopic(topic);
  const entry = (time: string) => ({ dt: `2018-01-01 10:${time}`, type: 'shelf', username: 'u', area: 'US' });
  const send = (...times: string[]) =>
    kafka.produce(
      'auditLog',
      times.map((time) => JSON.stringify(entry(time))),
    );
  await send('11:05', '11:40', '11:35', '13:00');
  await flink.submit([example('report'), '-p', '2', '--', '--brokers', kafka.brokers, '--opensearch', search.url]);
  await until(async () => {
    const documents = Object.values<any>(await search.documents('auditindex'));
    expect(documents.map(({ start, count }) => `${start.slice(14, 19)} ${count}`).sort()).toEqual([
      '11:00 1',
      '11:30 2',
    ]);
  });
  await send('11:06');
  await until(async () =>
    expect((await kafka.consume('lateLog')).map(({ value }) => JSON.parse(value!))).toEqual([entry('11:06')]),
  );
});
