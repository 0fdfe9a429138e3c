// What the sink writes, as kcat and Kafka's Java tools see it.

import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Format, json, type Sink } from '../../src/index.ts';
import { bytes, kafkaMessages } from '../../src/kafka.ts';
import { eventually } from '../test-support/cli.ts';
import { run } from '../test-support/jobs.ts';
import { inOrder, newTopic, numbers, steppedJob } from './test-support/kafka-sink.ts';
import { type Kafka, startKafka } from './test-support/kafka.ts';

const HOUR = 3_600_000;

let kafka: Kafka;
beforeAll(async () => {
  const settings = {
    'authorizer.class.name': 'org.apache.kafka.metadata.authorizer.StandardAuthorizer',
    'super.users': 'User:ANONYMOUS',
  };
  kafka = await startKafka({ secure: true, settings });
}, 600_000);
afterAll(() => kafka?.close());

const write = <T>(records: T[], sink: Sink<T>, parallelism = 1) =>
  run((env) => void env.fromCollection(records).rebalance().sinkTo(sink), { parallelism });

const writeSkipping = <T>(records: T[], sink: Sink<T>) =>
  run((env) => void env.fromCollection(records).sinkTo(sink).skipFailingRecords());

const writeAt = (times: number[], sink: Sink<number>) =>
  run(
    (env) =>
      void env
        .fromCollection(times)
        .assignTimestamps((time) => time)
        .sinkTo(sink),
  );

describe('partitions', () => {
  test("a key lands where Kafka's Java producer puts it", async () => {
    const keys = ['', 'a', 'ab', 'abc', 'abcd', 'ÿ', 'žluťoučký', '鍵', '🔑x', 'k'.repeat(300), ...numbers(200)];
    const [ours, theirs] = [await newTopic(kafka, { partitions: 7 }), await newTopic(kafka, { partitions: 7 })];
    await write(keys, ours.sink({ key: (key) => key }), 2);
    const lines = keys.map((key) => `${key}\t${key}\n`).join('');
    await kafka.tool('ConsoleProducer', ['--topic', theirs.name, '--reader-property', 'parse.key=true'], lines);

    const places = async ({ messages }: typeof ours) =>
      new Map((await messages()).map(({ key, partition }) => [key, partition]));
    const expected = await places(theirs);
    expect([expected.size, new Set(expected.values()).size]).toEqual([keys.length, 7]);
    expect(await places(ours)).toEqual(expected);
  });

  test('records with no key fill one batch after another, and reach every partition', async () => {
    const topic = await newTopic(kafka, { partitions: 3, config: { 'max.message.bytes': 2000 } });
    await write(numbers(3000), topic.sink());
    const messages = (await topic.messages()).sort((a, b) => Number(a.value) - Number(b.value));
    expect(messages.map(({ value }) => value)).toEqual(numbers(3000));
    expect(new Set(messages.map(({ partition }) => partition)).size).toBe(3);
    const moves = messages.filter(({ partition }, index) => index > 0 && partition !== messages[index - 1].partition);
    expect(moves.length).toBeLessThan(300);
  });

  test('a partition that is added gets records', async () => {
    const topic = await newTopic(kafka);
    const job = steppedJob(numbers(100_000), topic.sink({ key: (key) => key, discoverEvery: '50ms' }));
    let released = 10;
    await job.release(released);
    await kafka.addPartitions(topic.name, 2);
    await eventually(async () => {
      await job.release((released += 10));
      await job.checkpoint();
      expect((await kafka.endOffsets(topic.name, 2))[1]).toBeGreaterThan(0);
    });
    await eventually(async () => expect(inOrder(await topic.values())).toEqual(numbers(released)));
  });

  test('a record chooses its topic and partition', async () => {
    const topics = [await newTopic(kafka, { partitions: 2 }), await newTopic(kafka, { partitions: 2 })];
    const sink = topics[0].sink<number>({
      topic: (n) => topics[n % 2]?.name ?? 'no name',
      partition: (n) => Math.abs(n) >> 1,
    });
    const { dropped } = await writeSkipping([0, 1, 2, 3, 4, -1], sink);
    const placed = async ({ messages }: (typeof topics)[0]) =>
      (await messages()).map(({ partition, value }) => `${value} in ${partition}`).sort();
    expect(await Promise.all(topics.map(placed))).toEqual([
      ['0 in 0', '2 in 1'],
      ['1 in 0', '3 in 1'],
    ]);
    expect(dropped.map(({ error }) => error)).toEqual([
      expect.stringMatching(/has no partition 2: they go from 0 to 1/),
      expect.stringMatching(/needs a topic's name.*'no name'/),
    ]);
  });

  test('a topic that is not there is named', async () => {
    const { sink } = await newTopic(kafka);
    await expect(write(['a'], sink({ topic: 'missing' }))).rejects.toThrow(
      `Kafka at ${kafka.brokers} has no topic "missing"`,
    );
  });
});

describe('messages', () => {
  test('keys, headers, values and tombstones', async () => {
    const topic = await newTopic(kafka);
    const records = [
      { key: 'plain', row: { n: 2n ** 63n }, headers: { trace: 'é', none: null, left: undefined } },
      {
        key: 42,
        row: null,
        headers: [
          ['twice', '1'],
          ['twice', Buffer.from('2')],
        ],
      },
      { key: { id: 1 }, row: 'x', headers: new Map([['a', '']]) },
      { key: Buffer.from('raw'), row: [] },
      { key: undefined, row: 0 },
    ];
    await write(
      records,
      topic.sink({ format: json(), key: (r) => r.key, value: (r) => r.row, headers: (r) => r.headers }),
    );
    expect((await topic.messages()).map(({ key, value, headers }) => [key, value, headers])).toEqual([
      [
        'plain',
        '{"n":9223372036854775808}',
        [
          ['trace', 'é'],
          ['none', null],
        ],
      ],
      [
        '42',
        null,
        [
          ['twice', '1'],
          ['twice', '2'],
        ],
      ],
      ['{"id":1}', '"x"', [['a', '']]],
      ['raw', '[]', []],
      [null, '0', []],
    ]);
  });

  test('what kafkaMessages reads can be written back as it was', async () => {
    const [from, to] = [await newTopic(kafka, { partitions: 3 }), await newTopic(kafka, { partitions: 3 })];
    const args = ['-H', 'twice=1', '-H', 'twice=2', '-H', 'none'];
    await kafka.produce(
      from.name,
      [
        { key: 'a', value: 'é' },
        { key: 'b', value: null },
        { key: 'c', value: 'x' },
      ],
      { args },
    );
    const source = kafkaMessages({ brokers: kafka.brokers, topics: from.name, format: bytes(), until: 'latest' });
    const sink = to.sink({
      format: bytes(),
      key: (m) => m.key,
      value: (m) => m.value,
      headers: (m) => m.headers,
      timestamp: (m) => m.timestamp,
    });
    await run((env) => void env.fromSource(source).sinkTo(sink));

    const contents = async ({ messages }: typeof from) =>
      (await messages())
        .map((message) => ({ ...message, topic: '', offset: 0 }))
        .sort((a, b) => a.key!.localeCompare(b.key!));
    expect(await contents(from)).toHaveLength(3);
    expect(await contents(to)).toEqual(await contents(from));
  });

  test('formats that answer later keep the order, and are told the subject', async () => {
    const topic = await newTopic(kafka);
    const encode = (n: string, subject: string) =>
      Number(n) % 3 === 1 ? sleep(2, Buffer.from(`${subject} ${n}`)) : `${subject} ${n}`;
    const format: Format<string> = { name: 'slow', messages: { mediaType: 'text/plain', decode: String, encode } };
    await write(numbers(20), topic.sink({ format, keyFormat: format, key: (n) => String(21 - n) }));
    expect((await topic.messages()).map(({ key, value }) => [key, value])).toEqual(
      numbers(20).map((n) => [`${topic.name}-key ${21 - Number(n)}`, `${topic.name}-value ${n}`]),
    );
  });

  test.for(['gzip', 'snappy', 'lz4'] as const)(
    '%s makes the log smaller, and bytes that do not shrink still fit',
    async (compression) => {
      const topic = await newTopic(kafka, { config: { 'max.message.bytes': 100_000 } });
      const values = numbers(2000).map((n) => n.padEnd(500, '.'));
      await write(values, topic.sink({ compression }));
      expect(await topic.values()).toEqual(values);
      const logs = await kafka.admin((admin) =>
        admin.describeLogDirs({ topics: [{ name: topic.name, partitions: [0] }] }),
      );
      expect(logs[0].results[0].topics[0].partitions[0].partitionSize).toBeLessThan(200_000);

      await write([randomBytes(100_000 - 72)], topic.sink({ compression, format: bytes() }));
      expect(await kafka.endOffsets(topic.name, 1)).toEqual([2003]);
    },
  );

  test("a record past the topic's limit is refused by itself, and one at the limit is written", async () => {
    const topic = await newTopic(kafka, { config: { 'max.message.bytes': 1000 } });
    const [fits, tooLarge] = ['x'.repeat(930), 'y'.repeat(931)];
    const message = `The record takes 1001 bytes as a Kafka message, and the limit is 1 kB (max.message.bytes of the topic "${topic.name}")`;
    await expect(write(['a', tooLarge], topic.sink())).rejects.toThrow(message);
    expect(await topic.values()).toEqual([]);

    const { dropped } = await writeSkipping(['a', tooLarge, fits, 'b'], topic.sink());
    expect(await topic.values()).toEqual(['a', fits, 'b']);
    expect(dropped).toMatchObject([{ record: tooLarge, error: `Error: ${message}` }]);
  });

  test('a batch that the broker refuses fails the job, also where records may be skipped', async () => {
    const topic = await newTopic(kafka, { config: { 'max.message.bytes': 1000 } });
    const values = ['x'.repeat(5000), ...numbers(5000)];
    await expect(writeSkipping(values, topic.sink({ maxRecordSize: '1MB' }))).rejects.toThrow(
      /refused to write to the topic .*MESSAGE_TOO_LARGE/,
    );
    expect(await topic.values()).toEqual([]);
  });

  test('a compacted topic needs keys, and a missing value is no tombstone', async () => {
    const topic = await newTopic(kafka, { config: { 'cleanup.policy': 'compact' } });
    const records = [{ row: 'a' }, { key: 'k' }, { key: 'k', row: 'b' }];
    const { dropped } = await writeSkipping(records, topic.sink({ key: (r) => r.key, value: (r) => r.row }));
    expect(await topic.values()).toEqual(['b']);
    expect(dropped.map(({ error }) => error)).toEqual([
      expect.stringMatching(/has no key.*is compacted/),
      expect.stringMatching(/For a tombstone, give null/),
    ]);
  });
});

describe('timestamps', () => {
  const timesOf = async ({ messages }: Awaited<ReturnType<typeof newTopic>>, since: number) =>
    (await messages()).map(({ timestamp }) => (timestamp >= since && timestamp <= Date.now() ? 'now' : timestamp));

  test('event time is kept, unless the topic would refuse the record or delete it at once', async () => {
    const [topic, now] = [await newTopic(kafka), Date.now()];
    const { events } = await writeAt([now - HOUR, 1000, now + 48 * HOUR, -5, now - 2 * HOUR], topic.sink());
    expect(await timesOf(topic, now)).toEqual([now - HOUR, 'now', 'now', 'now', now - 2 * HOUR]);
    expect(
      events.filter((event) => event.type === 'warning' && /get the time of writing/.test(event.message)),
    ).toHaveLength(1);
  });

  test('a topic that keeps everything gets old event times', async () => {
    const topic = await newTopic(kafka, { config: { 'retention.ms': -1 } });
    await writeAt([1000, 0], topic.sink());
    expect(await timesOf(topic, Infinity)).toEqual([1000, 0]);
  });

  test('a chosen time is never replaced', async () => {
    const [topic, now] = [await newTopic(kafka, { config: { 'retention.ms': 240 * HOUR } }), Date.now()];
    await writeAt([now - 200 * HOUR], topic.sink({ timestamp: 'event-time' }));
    await writeAt([now - HOUR], topic.sink({ timestamp: 'now' }));
    await write([now - HOUR], topic.sink({ timestamp: (time) => new Date(time) }));
    await write([now - HOUR], topic.sink());
    expect(await timesOf(topic, now)).toEqual([now - 200 * HOUR, 'now', now - HOUR, 'now']);
    await expect(writeAt([now + 48 * HOUR], topic.sink({ timestamp: 'event-time' }))).rejects.toThrow(
      /takes none more than 1h ahead of the clock \(message.timestamp.after.max.ms\)/,
    );
  });
});

test('a user needs the password, and the right to use the ids, to write, and to check; no more', async () => {
  const topic = await newTopic(kafka);
  const sinkWith = (password: string, options = {}) =>
    topic.sink({
      brokers: kafka.listeners.SASL_SSL,
      tls: { ca: kafka.ca },
      sasl: { mechanism: 'SCRAM-SHA-512', username: kafka.username, password },
      ...options,
    });
  const allow = (operation: string, ...resource: string[]) =>
    kafka.tool('AclCommand', [
      '--add',
      '--allow-principal',
      `User:${kafka.username}`,
      '--operation',
      operation,
      ...resource,
    ]);
  async function expectOutage(sink: Sink<string>, text: string) {
    const { failure } = await write(['never'], sink).catch((error) => error);
    expect(failure).toMatchObject({ isOutage: true, message: expect.stringContaining(text) });
    expect(JSON.stringify(failure)).not.toContain('not-the-password');
  }

  await expectOutage(
    sinkWith('not-the-password'),
    `${kafka.listeners.SASL_SSL} refused the password of the user "${kafka.username}"`,
  );
  await expectOutage(sinkWith(kafka.password), 'not authorised to use the transaction id "millrace-');
  await allow('Write', '--transactional-id', 'millrace-', '--resource-pattern-type', 'prefixed');
  await eventually(() =>
    expectOutage(sinkWith(kafka.password), `not authorised to describe the topic "${topic.name}"`),
  );
  await allow('Write', '--topic', topic.name);
  await eventually(() =>
    expectOutage(sinkWith(kafka.password), 'it takes Read on the topic. Or set checkTransactions: false'),
  );
  await write(['a'], sinkWith(kafka.password, { checkTransactions: false }));
  await write(['b'], sinkWith(kafka.password, { guarantee: 'at-least-once' }));
  await allow('Read', '--topic', topic.name);
  await eventually(() => write(['c'], sinkWith(kafka.password)));
  expect(await topic.values({ uncommitted: true })).toEqual(['a', 'b', 'c']);
});
