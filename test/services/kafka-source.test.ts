import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { json, text, tumbling } from '../../src/index.ts';
import { bytes, kafkaSink } from '../../src/kafka.ts';
import { run } from '../test-support/jobs.ts';
import { waitFor } from '../test-support/server.ts';
import { type Kafka, startKafka } from './test-support/kafka.ts';
import { KEEPS_RESTARTING, numbered, outputOf, sourcesOf, watch } from './test-support/kafka-jobs.ts';

let kafka: Kafka;
beforeAll(async () => void (kafka = await startKafka({ settings: { 'log.cleaner.backoff.ms': 100 } })), 600_000);
afterAll(() => kafka?.close());
const { values, messages, readAll } = sourcesOf(() => kafka);

async function topicWith(topic: string, ...partitions: Parameters<Kafka['produce']>[1][]) {
  await kafka.createTopic(topic, { partitions: partitions.length });
  for (const [partition, records] of partitions.entries())
    if (records.length > 0) await kafka.produce(topic, records, { partition });
}

/** The client library's own producer, for what kcat cannot do: transactions, and chosen timestamps. */
async function producer(options: object = {}) {
  const { Producer, stringSerializers: serializers } = await import('@platformatic/kafka');
  const made = new Producer({ clientId: 'tests', bootstrapBrokers: [kafka.brokers], serializers, ...options });
  onTestFinished(() => made.close());
  return made;
}

async function committed(groupId: string) {
  const [group] = await kafka.admin((admin) => admin.listConsumerGroupOffsets({ groups: [groupId] }));
  const partitions = group.topics.flatMap((topic) => topic.partitions);
  return partitions.sort((a, b) => a.partitionIndex - b.partitionIndex).map((each) => Number(each.committedOffset));
}

const deleteBefore = (name: string, offset: number) =>
  kafka.admin((admin) =>
    admin.deleteRecords({ topics: [{ name, partitions: [{ partition: 0, offset: BigInt(offset) }] }] }),
  );

async function deleteTopic(topic: string) {
  await kafka.admin((admin) => admin.deleteTopics({ topics: [topic] }));
  await waitFor(
    () => kafka.kcat(['-L']),
    (listed) => !listed.includes(`"${topic}"`),
  );
}

describe('records', () => {
  test('keys, headers, tombstones and timestamps are what kcat sees', async () => {
    await kafka.createTopic('whole', { config: { 'message.timestamp.type': 'LogAppendTime' } });
    const headers = ['-H', 'trace=1', '-H', 'via=a', '-H', 'via=b', '-H', 'flag', '-H', '__proto__=x'];
    await kafka.produce('whole', [{ key: 'ключ', value: '値' }], { args: headers });
    await kafka.produce('whole', ['keyless', { key: 'gone', value: null }]);
    const read = await outputOf(messages('whole', { until: 'latest' }));
    const withoutHeaders = (all: object[]) => all.map((message) => ({ ...message, headers: undefined }));
    expect(withoutHeaders(read)).toEqual(withoutHeaders(await kafka.consume('whole')));
    expect(read.map(({ value }) => value)).toEqual(['値', 'keyless', null]);
    expect(JSON.stringify(read[0].headers)).toBe('{"trace":"1","via":["a","b"],"flag":null,"__proto__":"x"}');

    await expect(readAll('whole')).rejects.toThrow(/is a tombstone[^]*topic whole, partition 0, offset 2/);
    const job = watch(values('whole', { tombstones: 'skip' }));
    await job.reaches(() => job.metric('skippedTombstones') === 1);
    await job.has(2);
    expect(job.output).toEqual(['値', 'keyless']);
  });

  test('a binary key needs a keyFormat', async () => {
    await kafka.createTopic('binary');
    await kafka.kcat(['-P', '-t', 'binary', '-K', ':'], Buffer.from([0xff, 0xfe, 0x3a, 0x76]));
    await expect(outputOf(messages('binary', { until: 'latest' }))).rejects.toThrow('has a key that is not UTF-8');
    expect(await outputOf(messages('binary', { until: 'latest', keyFormat: bytes() }))).toMatchObject([
      { key: Uint8Array.of(0xff, 0xfe), value: 'v' },
    ]);
  });

  test.each(['gzip', 'snappy', 'lz4', 'zstd'] as const)('%s, as Java and librdkafka write it', async (compression) => {
    const records = numbered(6000, 'the same words again and again, in more than one block ');
    await kafka.createTopic(compression);
    const java = ['--topic', compression, '--compression-codec', compression, '--batch-size', '500000'];
    await kafka.tool('ConsoleProducer', java, records.join('\n'));
    await kafka.produce(compression, records, { compression });
    expect(await readAll(compression)).toEqual([...records, ...records]);
  });

  test('records outlast the buffers that they were written and read in, which are used many times', async () => {
    const rows = Array.from({ length: 4000 }, (_, index) => `${index} `.repeat(1 + (index % 7) * 500));
    await kafka.createTopic('reused', { partitions: 2 });
    const sink = kafkaSink<string>({
      brokers: kafka.brokers,
      topic: 'reused',
      format: text(),
      key: (row) => parseInt(row),
    });
    await run((env) => void env.fromCollection(rows).sinkTo(sink));
    const read = (await readAll('reused', { format: bytes() })).map((row: any) => Buffer.from(row).toString());
    expect(read).toHaveLength(rows.length);
    expect(read.sort((a, b) => parseInt(a) - parseInt(b)).findIndex((row, index) => row !== rows[index])).toBe(-1);
  });

  test('bad JSON fails the job with its place, or is dropped whole', async () => {
    await topicWith('bad', ['{"n":1}', '{"n":', '{"n":3}']);
    const source = values('bad', { format: json(), until: 'latest' });
    await expect(outputOf(source)).rejects.toThrow(/is not valid JSON[^]*topic bad, partition 0, offset 1/);
    const { output, dropped } = await run((env) => env.fromSource(source).skipFailingRecords());
    expect(output).toEqual([{ n: 1 }, { n: 3 }]);
    expect(dropped).toMatchObject([{ record: '{"n":', position: { topic: 'bad', partition: 0, offset: 1 } }]);
  });

  test('the size limit is on the decompressed record', async () => {
    await kafka.createTopic('large');
    await kafka.produce('large', ['small', 'x'.repeat(900_000)], { compression: 'gzip' });
    await expect(readAll('large', { maxRecordSize: '64KiB' })).rejects.toThrow(/maxRecordSize of 64 KiB[^]*offset 1/);
    expect((await readAll('large')).map(({ length }) => length)).toEqual([5, 900_000]);
  });

  test('only committed records come out, and the position passes the markers', async () => {
    await kafka.createTopic('markers');
    const writer = await producer({ idempotent: true, transactionalId: 'markers', retries: 500, retryDelay: 100 });
    const write = async (value: string) => {
      const transaction = await writer.beginTransaction();
      await transaction.send({ messages: [{ topic: 'markers', value }] });
      return transaction;
    };
    const endsAt = (end: number) =>
      waitFor(
        () => kafka.endOffsets('markers', 1),
        ([offset]) => offset === end,
      );
    await (await write('a')).commit();
    await endsAt(2);
    await (await write('b')).abort();
    await endsAt(4);
    await (await write('c')).commit();
    await endsAt(6);
    expect(await readAll('markers')).toEqual(['a', 'c']);
    expect(await readAll('markers', { startFrom: { offsets: { markers: { 0: 3 } } } })).toEqual(['c']);
    // Without a topic's id, as from an old broker, an older version of the request is used.
    const split = { topic: 'markers', topicId: undefined, partition: 0, start: 0, end: 6 };
    expect(await outputOf({ ...values('markers', { until: 'latest' }), splits: () => [split] })).toEqual(['a', 'c']);

    const job = watch(values('markers', { groupId: 'markers' }));
    await job.has(2);
    const open = await write('d');
    expect(await readAll('markers')).toEqual(['a', 'c']);
    expect(await readAll('markers', { isolation: 'read_uncommitted' })).toEqual(['a', 'b', 'c', 'd']);
    await waitFor(
      () => job.request({ type: 'checkpoint' }).then(() => committed('markers')),
      ([offset]) => offset === 6,
    );
    await job.reaches(() => job.metric('pendingRecords') === 0);
    expect(job.output).toEqual(['a', 'c']);
    await open.commit();
    await job.has(3);
    expect(job.output).toEqual(['a', 'c', 'd']);
  });
});

describe('where to start and stop', () => {
  test('at times and offsets', async () => {
    await kafka.createTopic('timed', { partitions: 2, config: { 'retention.ms': -1 } });
    const records = [1000, 2000, 3000, 4000].map((time) => ({ partition: 0, value: `${time}`, time }));
    const all = [...records, { partition: 1, value: 'old', time: 500 }];
    const writer = await producer();
    await writer.send({ messages: all.map((each) => ({ ...each, topic: 'timed', timestamp: BigInt(each.time) })) });
    const read = async (options: object) => (await readAll('timed', options)).sort();
    const offsets = (byPartition: object) => ({ offsets: { timed: byPartition } });

    expect(await read({ startFrom: { time: 1500 } })).toEqual(['2000', '3000', '4000']);
    expect(await read({ until: { time: new Date(3000) } })).toEqual(['1000', '2000', 'old']);
    expect(await read({ startFrom: offsets({ 0: 1 }), until: offsets({ 0: 3 }) })).toEqual(['2000', '3000', 'old']);
    expect(await read({ startFrom: 'latest' })).toEqual([]);
    await expect(read({ startFrom: offsets({ 0: 9 }) })).rejects.toThrow('which begins at 0 and ends at 4');
    await expect(read({ startFrom: offsets({ 2: 0 }) })).rejects.toThrow('partition 2 of the topic "timed", which is');
    await expect(read({ until: { time: Date.now() + 86_400_000 } })).rejects.toThrow('has not come yet');
    const stamped = await outputOf(messages('timed', { until: 'latest' }));
    expect(stamped.map(({ timestamp }) => timestamp).sort((a, b) => a - b)).toEqual([500, 1000, 2000, 3000, 4000]);
  });

  test('a savepoint holds the offset that "latest" stood for', async () => {
    await topicWith('latest', numbered(40));
    const first = watch(values('latest', { startFrom: 'latest' }));
    await first.isRunning();
    const restoreFrom = await first.savepoint();
    await kafka.produce('latest', ['40', '41', '42']);
    const second = watch(values('latest', { startFrom: 'latest' }), { restoreFrom });
    await second.has(3);
    expect([first.output, second.output]).toEqual([[], ['40', '41', '42']]);
  });

  test('a restart before the first checkpoint starts at the same "latest"', async () => {
    await topicWith('early', ['old']);
    let failures = 1;
    const failOnce = (value: string) => {
      if (failures-- > 0) throw new Error('once');
      return value;
    };
    const job = watch((env) => env.fromSource(values('early', { startFrom: 'latest' })).map(failOnce), {
      restart: { strategy: 'fixed-delay', attempts: 1, delay: 0 },
    });
    await job.isRunning();
    await kafka.produce('early', ['first']);
    await job.reaches(() => job.events.filter(({ type }) => type === 'running').length === 2);
    await kafka.produce('early', ['second']);
    await job.reaches(() => job.output.includes('second'));
    expect(job.output).toEqual(['first', 'second']);
  });

  test('a restart before the first checkpoint stops at the same "latest"', async () => {
    await topicWith('ending', ['old']);
    let opened = 0;
    const output: string[] = [];
    async function open() {
      if (opened++ > 0) return { write: (value: string) => void output.push(value) };
      await kafka.produce('ending', ['new']);
      throw new Error('once');
    }
    await watch((env) => void env.fromSource(values('ending', { until: 'latest' })).sinkTo({ name: 'once', open }), {
      restart: { strategy: 'fixed-delay', attempts: 1, delay: 0 },
    }).done;
    expect(output).toEqual(['old']);
  });

  test("a group's offsets are committed, as Kafka's own tool shows, and can be started from", async () => {
    await topicWith('grouped', ['a', 'b'], ['c']);
    const options = { groupId: 'readers', startFrom: 'committed' };
    const first = watch(values('grouped', options));
    await first.has(3);
    expect(first.warnings()).toContainEqual(expect.stringContaining('"readers" has no offset for partition 0'));
    await first.savepoint();
    await kafka.produce('grouped', ['d'], { partition: 1 });
    const shown = await kafka.tool('consumer.group.ConsumerGroupCommand', ['--describe', '--group', 'readers']);
    expect(shown).toMatch(/grouped +0 +2 +2 +0 /);
    expect(shown).toMatch(/grouped +1 +1 +2 +1 /);
    await watch(values('grouped', { ...options, until: 'latest', commitOffsets: false })).done;
    expect((await watch(values('grouped', { ...options, until: 'latest' })).done).output).toEqual(['d']);
    expect(await committed('readers')).toEqual([2, 2]);
  });

  test('two copies of a job commit to groups of their own', async () => {
    await topicWith('copies', ['a']);
    const groups = async () => [...(await kafka.admin((admin) => admin.listGroups())).keys()];
    const before = await groups();
    for (const launch of ['one', 'two']) await watch(values('copies', { until: 'latest' }), { launch }).done;
    const added = (await groups()).filter((group) => !before.includes(group));
    expect(added).toEqual([expect.stringMatching(/^millrace-/), expect.stringMatching(/^millrace-/)]);
    expect(await Promise.all(added.map(committed))).toEqual([[1], [1]]);
  });

  test('a restore moves on over what compaction removed', async () => {
    const config = { 'cleanup.policy': 'compact', 'segment.ms': 1, 'min.cleanable.dirty.ratio': 0 };
    await kafka.createTopic('compacted', { config });
    const keyed = (...keys: string[]) => keys.map((key) => ({ key, value: key }));
    await kafka.produce('compacted', keyed('a', 'b'));
    const first = watch(messages('compacted'));
    await first.has(2);
    const restoreFrom = await first.savepoint();
    await kafka.produce('compacted', keyed('c', 'c', 'c', 'c', 'c', 'c'));
    await kafka.produce('compacted', keyed('d'));
    await waitFor(
      () => kafka.consume('compacted'),
      (left) => left.map(({ offset }) => offset).join() === '0,1,7,8',
    );
    const second = watch(messages('compacted', { groupId: 'compacted' }), { restoreFrom });
    await second.has(2);
    await second.savepoint();
    expect(second.output.map(({ offset }) => offset)).toEqual([7, 8]);
    expect(await committed('compacted')).toEqual([9]);
  });
});

describe('partitions', () => {
  test('new partitions and topics are read from their start, once, also across a restore', async () => {
    await topicWith('found-a', ['before']);
    await topicWith('other', ['never']);
    const source = () => values(/^found-/g, { startFrom: 'latest', discoverEvery: 50 });
    const first = watch(source(), { parallelism: 2 });
    await first.isRunning();
    await kafka.addPartitions('found-a', 2);
    await kafka.produce('found-a', ['a1'], { partition: 1 });
    await topicWith('found-b', ['b0']);
    await first.has(2);
    const restoreFrom = await first.savepoint();
    await topicWith('found-c', ['c0'], ['c1']);
    await kafka.produce('found-b', ['b0 again']);
    const second = watch(source(), { restoreFrom, parallelism: 3 });
    await second.has(3);
    expect([first.output.sort(), second.output.sort()]).toEqual([
      ['a1', 'b0'],
      ['b0 again', 'c0', 'c1'],
    ]);
    expect((await readAll(['found-b', 'other'])).sort()).toEqual(['b0', 'b0 again', 'never']);
  });

  test('a topic that does not exist is named, and not made', async () => {
    await expect(readAll('mistyped')).rejects.toThrow(`Kafka at ${kafka.brokers} has no topic "mistyped"`);
    await expect(readAll(/^mistyped/)).rejects.toThrow('No Kafka topic that this user may see matches /^mistyped/');
    await watch(values(/^mistyped/)).warns(/matches \/\^mistyped\/ yet/);
  });

  test('each has its own watermark', async () => {
    let seen = 0;
    await topicWith('skewed', ['1000', '50000'], []);
    const job = watch((env) =>
      env
        .fromSource(values('skewed'))
        .assignTimestamps(Number, { outOfOrderness: 0 })
        .map((time) => (seen++, { key: 'all', time, count: 1 }))
        .keyBy('key')
        .window(tumbling('10s'))
        .sum('count'),
    );
    await job.reaches(() => seen === 2);
    await kafka.produce('skewed', ['2000', '20000'], { partition: 1 });
    await job.has(1);
    expect(job.output).toMatchObject([{ count: 2 }]);
  });

  test('one that is held back is fetched only so far ahead, and the others go on', async () => {
    const partitions = 100;
    await kafka.createTopic('many', { partitions });
    const padding = 'x'.repeat(200);
    const keyed = numbered(30_000).map((key) => ({ key, value: padding }));
    await kafka.produce('many', numbered(40_000, padding), { partition: 0, args: ['-X', 'batch.size=20000'] });
    await kafka.produce('many', keyed, { compression: 'lz4' });
    const ends = await kafka.endOffsets('many', partitions);

    const source = values('many', { until: 'latest' });
    const stopping = new AbortController();
    onTestFinished(() => stopping.abort());
    const context: any = { signal: stopping.signal, warn() {}, metrics: { gauge() {} } };
    const [held, ...others] = await source.splits!(1, context);
    const heldBatches = source.read(held, context)[Symbol.asyncIterator]();
    let had = (await heldBatches.next()).value.records.length;
    const count = async (split: unknown) => {
      let total = 0;
      for await (const batch of source.read(split, context)) total += batch.records.length;
      return total;
    };
    expect(await Promise.all(others.map(count))).toEqual(ends.slice(1));
    // What is at hand comes without a promise.
    let step: any;
    while (!((step = heldBatches.next()) instanceof Promise) && !step.done) had += step.value.records.length;
    step.catch?.(() => {});
    expect(had * padding.length).toBeLessThan(5 * 2 ** 20);
  });

  test('the lag of a job that is stuck keeps growing', async () => {
    await topicWith('stuck', numbered(30_000, 'x'.repeat(200)));
    const job = watch((env) => {
      env.fromSource(values('stuck')).sinkTo(() => new Promise<void>(() => {}));
    });
    await job.reaches(() => job.metric('pendingRecords') > 20_000);
    await kafka.produce('stuck', numbered(20_000));
    await job.reaches(() => job.metric('pendingRecords') > 40_000);
  });
});

describe('offsets that are lost', () => {
  async function savepointAtTwo(topic: string) {
    await topicWith(topic, ['0', '1']);
    const job = watch(values(topic));
    await job.has(2);
    return job.savepoint();
  }

  test('to retention are named, and startOver gets past them', async () => {
    const restoreFrom = await savepointAtTwo('expired');
    await kafka.produce('expired', numbered(5, '', 2));
    await deleteBefore('expired', 5);
    await expect(watch(values('expired'), { restoreFrom }).done).rejects.toThrow(
      /Offsets 2 to 4 of partition 0 of the topic "expired" were deleted.*\.startOver\(/,
    );
    const job = watch((env) => env.fromSource(values('expired')).startOver('after the loss'), { restoreFrom });
    await job.has(2);
    expect(job.output).toEqual(['5', '6']);
  });

  test('before the time that a job starts from are warned of', async () => {
    await topicWith('aged', numbered(3));
    await deleteBefore('aged', 2);
    const job = watch(values('aged', { startFrom: { time: 0 }, until: 'latest' }));
    expect((await job.done).output).toEqual(['2']);
    expect(job.warnings()).toContainEqual(expect.stringContaining('before the time of startFrom in partition 0'));
  });

  test('with a topic that is made again are noticed, though it has grown past them', async () => {
    const restoreFrom = await savepointAtTwo('remade');
    const running = watch(values('remade'));
    await running.has(2);
    await deleteTopic('remade');
    await topicWith('remade', numbered(5, 'new '));
    for (const job of [running, watch(values('remade'), { restoreFrom })])
      await expect(job.done).rejects.toThrow('"remade" is not the one that this job was reading');
    expect(running.output).toEqual(['0', '1']);
  });

  test('with a deleted topic fail the job, unless a pattern took it in and it was read to its end', async () => {
    await topicWith('day-1', ['monday']);
    const byName = watch(values('day-1', { retryFor: '1s' }));
    const byPattern = watch(values(/^day-/, { retryFor: '1s', discoverEvery: 50 }), KEEPS_RESTARTING);
    await Promise.all([byName.has(1), byPattern.has(1)]);
    await deleteTopic('day-1');
    await expect(byName.done).rejects.toThrow('"day-1" is gone, with whatever partition 0 held from offset 1 on');
    await byPattern.warns(/"day-1" was deleted/);
    await byPattern.request({ type: 'checkpoint' });
    await topicWith('day-1', ['next monday']);
    await byPattern.has(2);
    expect(byPattern.output).toEqual(['monday', 'next monday']);
  });
});
