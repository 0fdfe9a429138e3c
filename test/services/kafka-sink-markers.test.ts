// Transactions that end while their partition has no leader. Kafka 4.3 calls them complete and writes no marker there,
// so their records would share the fate of the next transaction with the same id.

import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Sink, text } from '../../src/index.ts';
import { kafkaSink, type KafkaSinkOptions } from '../../src/kafka.ts';
import { eventually, tempFolder } from '../test-support/cli.ts';
import { run } from '../test-support/jobs.ts';
import { addSecondBroker } from './test-support/kafka-second-broker.ts';
import { beginAborting, newTopic, numbers, steppedJob, transactionsOf } from './test-support/kafka-sink.ts';
import { type Kafka, startKafka } from './test-support/kafka.ts';

let kafka: Kafka;
beforeAll(async () => {
  kafka = await startKafka();
  // This puts the transaction log on the first broker, which stays up.
  const { sink } = await newTopic(kafka);
  await run((env) => void env.fromCollection(['warm']).sinkTo(sink()));
}, 600_000);
afterAll(() => kafka?.close());

const valuesOf = async (topic: string, uncommitted = false) =>
  (await kafka.consume(topic, { uncommitted })).map(({ value }) => value);

const isLedBy = (topic: string, leader: number) =>
  eventually(async () => expect(await kafka.kcat(['-L', '-t', topic])).toContain(`partition 0, leader ${leader},`));

const hasEnded = (topic: string, transactionState: string) =>
  eventually(async () => expect(await transactionsOf(kafka, `${topic}:`)).toMatchObject([{ transactionState }]));

/** A job whose rows 1 to 3 are in an open transaction, in a topic that only the second broker has. */
async function midway(
  topic: string,
  change: (sink: Sink<string>) => Sink<string>,
  more: Partial<KafkaSinkOptions<string>> = {},
) {
  await kafka.admin((admin) => admin.createTopics({ topics: [topic], assignments: [{ partition: 0, brokers: [2] }] }));
  await isLedBy(topic, 2);
  const options = { brokers: kafka.brokers, topic, format: text(), transactionalIdPrefix: `${topic}:`, retryFor: '5m' };
  const [sink, dir] = [() => kafkaSink({ ...options, ...more } as KafkaSinkOptions<string>), tempFolder()];
  const job = steppedJob(numbers(6), change(sink()), { dir });
  await job.release(3);
  await eventually(async () => expect(await valuesOf(topic, true)).toEqual(numbers(3)));
  const restart = { strategy: 'fixed-delay', attempts: 1, delay: 0 } as const;
  return { ...job, resume: () => steppedJob(numbers(6), sink(), { dir, restart }) };
}

// One test, since a broker takes seconds to stop and start.
test('aborted rows stay hidden, and committed rows stay committed', { timeout: 300_000 }, async () => {
  const second = await addSecondBroker(kafka);
  const leavingAll = (sink: Sink<string>) => ({ ...sink, discardUncommitted: undefined });
  let letCommit = () => {};
  const mayCommit = new Promise<void>((resolve) => (letCommit = resolve));
  let waitingCommits = 0;
  const slowToCommit = (sink: Sink<string>): Sink<string> => ({
    ...sink,
    commit: (prepared, context) => (waitingCommits++, mayCommit.then(() => sink.commit!(prepared, context))),
  });
  const dyingInCommit = (sink: Sink<string>): Sink<string> => ({
    ...sink,
    async commit(prepared, context) {
      const died = mayCommit
        .then(() => hasEnded('interrupted', 'CompleteCommit'))
        .then(() => Promise.reject(new Error('Died')));
      await Promise.all([slowToCommit(sink).commit!(prepared, context), died]);
    },
  });

  const aborted = await midway('aborted', leavingAll);
  const routed = await midway('routed', leavingAll, { topic: () => 'routed' });
  const committed = await midway('committed', slowToCommit);
  const interrupted = await midway('interrupted', dyingInCommit);
  await Promise.all([aborted.cancel(), routed.cancel()]);
  const checkpoint = committed.checkpoint();
  interrupted.checkpoint().catch(() => {});
  await eventually(() => expect(waitingCommits).toBe(2));

  const topics = ['aborted', 'routed', 'committed', 'interrupted'];
  await second.stop();
  for (const topic of topics) await isLedBy(topic, -1);
  letCommit();
  for (const topic of ['aborted', 'routed']) await beginAborting(kafka, `${topic}:`);
  for (const topic of ['aborted', 'routed']) await hasEnded(topic, 'CompleteAbort');
  await hasEnded('committed', 'CompleteCommit');
  await expect(interrupted.done).rejects.toThrow('Died');
  await second.start();
  for (const topic of topics) await isLedBy(topic, 2);

  // The job that was running marks its commit again. So does the restore of one that died, before it aborts more.
  await checkpoint;
  await committed.cancel();
  const restored = interrupted.resume();
  await restored.release(5);
  await eventually(async () => expect(await valuesOf('interrupted', true)).toEqual(numbers(5)));
  await restored.cancel();
  for (const topic of ['committed', 'interrupted']) expect.soft(await valuesOf(topic), topic).toEqual(numbers(3));

  // A restore looks into the sink's topic. Where a function names the topics, it is the writer that finds the rows.
  const resumed = [aborted.resume(), routed.resume()];
  await Promise.all(resumed.map((job) => job.finish()));
  for (const topic of ['aborted', 'routed']) expect.soft(await valuesOf(topic), topic).toEqual(numbers(6));
  expect(resumed.map(({ events }) => events.filter(({ type }) => type === 'restarting').length)).toEqual([0, 1]);
});
