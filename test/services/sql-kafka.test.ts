import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { compileScript, runScript, withOptions } from '../sql/test-support/scripts.ts';
import { start } from '../test-support/jobs.ts';
import { until } from '../test-support/recovery.ts';
import { type Kafka, startKafka } from './test-support/kafka.ts';
import { startSchemaRegistry } from './test-support/schema-registry.ts';

let kafka: Kafka;
beforeAll(async () => void (kafka = await startKafka({ secure: true })), 600_000);
afterAll(() => kafka?.close());

const BOUNDED = { 'scan.bounded.mode': 'latest-offset' };
const PLAIN = { connector: 'kafka', 'scan.startup.mode': 'earliest-offset', ...BOUNDED };
const UPSERT = { connector: 'upsert-kafka', 'key.format': 'json', 'value.format': 'json', ...BOUNDED };

const table = (topic: string, columns: string, options: object, name = topic) =>
  `CREATE TABLE ${name} (${columns}) ${withOptions({ topic, 'properties.bootstrap.servers': kafka.brokers, ...options })};`;

async function topicWith(topic: string, messages: Parameters<Kafka['produce']>[1], partitions = 1) {
  await kafka.createTopic(topic, { partitions });
  if (messages.length > 0) await kafka.produce(topic, messages);
}

test('names a bad message, or drops it, and passes over tombstones', async () => {
  await topicWith('bad', ['{"n":1}', '{"n":', '{"n":3}', { key: 'a', value: null }, '{"n":0}']);
  const query = (options = {}) =>
    runScript(`${table('bad', 'n INT', { ...PLAIN, format: 'json', ...options })} SELECT n FROM bad WHERE n > 0`);
  await expect(query()).rejects.toThrow(/topic bad, partition 0, offset 1/);
  expect(await query({ 'json.ignore-parse-errors': true })).toMatchObject({
    rows: [[1], [3]],
    dropped: [{ position: { offset: 1 } }],
  });
});

test('starts and stops where it is told', async () => {
  await topicWith('places', ['0', '1', '2', '3']);
  const read = async (options: object) =>
    (
      await runScript(`${table('places', 'n INT', { ...PLAIN, format: 'csv', ...options })} SELECT n FROM places`)
    ).rows.flat();
  const offsets = (side: string, offset: number) => ({
    [`scan.${side}.mode`]: 'specific-offsets',
    [`scan.${side}.specific-offsets`]: `partition:0,offset:${offset}`,
  });
  expect(await read({ ...offsets('startup', 1), ...offsets('bounded', 3) })).toEqual([1, 2]);
  expect(await read({ 'scan.startup.mode': 'timestamp', 'scan.startup.timestamp-millis': 1 })).toEqual([0, 1, 2, 3]);
  const group = { 'scan.startup.mode': 'group-offsets', 'properties.group.id': 'new' };
  expect(await read({ ...group, 'properties.auto.offset.reset': 'latest' })).toEqual([]);
});

test('writes and reads keys, headers and timestamps, over TLS with a password', async () => {
  await topicWith('whole', []);
  const columns = `k_id INT, id STRING, headers MAP<STRING, BYTES> METADATA, ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp',
    \`offset\` BIGINT METADATA VIRTUAL`;
  const ddl = table('whole', columns, {
    ...{ ...PLAIN, 'key.format': 'json', 'key.fields': 'k_id', 'key.fields-prefix': 'k_' },
    ...{
      'value.format': 'raw',
      'value.fields-include': 'EXCEPT_KEY',
      'properties.bootstrap.servers': kafka.listeners.SASL_SSL,
    },
    ...{ 'properties.security.protocol': 'SASL_SSL', 'properties.sasl.mechanism': 'SCRAM-SHA-256' },
    'properties.sasl.jaas.config': `ScramLoginModule required username="${kafka.username}" password="${kafka.password}";`,
    'properties.ssl.truststore.certificates': String(kafka.ca),
  });
  const time = Date.now() - 1234;
  await runScript(`${ddl} INSERT INTO whole VALUES (7, 'é', MAP['h', x'6869'], TO_TIMESTAMP_LTZ(${time}, 3))`);
  expect(await kafka.consume('whole')).toMatchObject([{ key: '{"id":7}', value: 'é', timestamp: time }]);
  const { rows, plan } = await runScript(
    `${ddl} SELECT k_id, id, headers, \`offset\` FROM whole WHERE ts = TO_TIMESTAMP_LTZ(${time}, 3)`,
  );
  expect(rows).toEqual([[7, 'é', { h: 'aGk=' }, 0]]);
  expect(plan).not.toContain(kafka.password);
});

test('keeps an updating result in an upsert topic, and reads it back', async () => {
  const event = (op: string, row: object) => ({
    key: 'one',
    value: JSON.stringify({ op, [op === 'd' ? 'before' : 'after']: row }),
  });
  await topicWith('orders', [
    ...[event('c', { id: 1, shop: 'a' }), event('c', { id: 2, shop: 'b' }), event('c', { id: 3, shop: 'a' })],
    ...[event('d', { id: 2 }), { key: 'one', value: null }, event('u', { id: 3, shop: 'c' })],
  ]);
  await topicWith('shops', [], 3);
  const ddl =
    table('orders', 'id INT, shop STRING, PRIMARY KEY (id) NOT ENFORCED', { ...PLAIN, format: 'debezium-json' }) +
    table('shops', 'shop STRING, id INT, PRIMARY KEY (shop) NOT ENFORCED', {
      ...UPSERT,
      'value.fields-include': 'EXCEPT_KEY',
    });
  await runScript(`${ddl} INSERT INTO shops SELECT shop, id FROM orders`, { parallelism: 2 });
  const latest = Object.fromEntries((await kafka.consume('shops')).map(({ key, value }) => [key, value]));
  expect(latest).toEqual({ '{"shop":"a"}': '{"id":1}', '{"shop":"b"}': null, '{"shop":"c"}': '{"id":3}' });
  expect((await runScript(`${ddl} SELECT * FROM shops`, { parallelism: 2 })).rows).toEqual([
    ['a', 1],
    ['c', 3],
  ]);
});

test("a changelog's messages have its primary key for their key", async () => {
  await topicWith('changes', [], 3);
  const ddl = table('changes', 'id INT, shop STRING, PRIMARY KEY (id) NOT ENFORCED', {
    ...PLAIN,
    format: 'debezium-json',
  });
  await runScript(`${ddl} INSERT INTO changes VALUES (1, 'a')`);
  const messages = (await kafka.consume('changes')).map(({ key, value }) => [key, JSON.parse(value!).after]);
  expect(messages).toEqual([['{"id":1}', { id: 1, shop: 'a' }]]);
});

test('goes on reading Avro that a registry describes', async () => {
  const registry = await startSchemaRegistry();
  onTestFinished(() => registry.close());
  await topicWith('prices', []);
  const options = {
    ...PLAIN,
    'scan.bounded.mode': 'unbounded',
    format: 'avro-confluent',
    'avro-confluent.url': registry.url,
  };
  const { build, lines } = await compileScript(
    `${table('prices', 'price DECIMAL(5, 2), added STRING', options)} SELECT * FROM prices`,
  );
  const job = start(build);
  onTestFinished(async () => void (await job.cancel()));
  await runScript(`${table('prices', 'id BIGINT, price DECIMAL(5, 2)', options)} INSERT INTO prices VALUES (1, 1.5)`);
  await until(() => expect(lines).toEqual(['{"price":1.50,"added":null}']));
}, 600_000);
