import { join } from 'node:path';
import { CAPTURE_SETTINGS } from '../services/capture-settings.ts';
import { launchKafka } from '../services/kafka.ts';
import { launchOpenSearch } from '../services/opensearch.ts';
import { launchPostgres } from '../services/postgres.ts';
import { launchRedis } from '../services/redis.ts';
import { createAreas, createTopics } from './set-up.ts';
import { createShop } from './shop.ts';
import { showIndex } from './show-index.ts';
import type { Stage } from './stage.ts';

/** Each goes on until the stage is stopped, or a part of it fails. */
export const PIPELINES: Readonly<Record<string, (stage: Stage) => Promise<void>>> = {
  async cleansing(stage) {
    const brokers = await kafkaWith(stage, ['allData', 'allDataClean']);
    const redis = stage.options.redis ?? (await stage.startServer('Redis', launchRedis)).url;
    await createAreas(redis);
    if (!stage.options.redis) console.error(`To move a country: redis-cli -u ${redis} hset areas AREA_IN IN,AQ`);
    await runJobs(stage, brokers, ['--redis', redis], 'allDataClean');
  },

  async report(stage) {
    const brokers = await kafkaWith(stage, ['auditLog', 'lateLog']);
    const url = stage.options.opensearch ?? (await stage.startServer('OpenSearch', launchOpenSearch)).url;
    if (!stage.options.opensearch) console.error(`The counts will be at ${url}/auditindex/_search`);
    await Promise.all([runJobs(stage, brokers, ['--opensearch', url], 'lateLog'), showIndex(url, stage.signal)]);
  },

  async orders(stage) {
    const { database, port, generator } = stage.options;
    const launch = (): ReturnType<typeof launchPostgres> => launchPostgres({ settings: CAPTURE_SETTINGS.postgres });
    const url = database ?? (await stage.startServer('PostgreSQL', launch)).url;
    await createShop(url);
    if (!database) console.error(`To read the serving table: psql ${url} -c 'TABLE revenue_by_region'`);
    stage.onDashboard = (dashboard) => void showChart(dashboard).catch(() => {});
    await Promise.all([
      stage.runJob('examples/orders/job.ts', ['--port', port], ['--database', url]),
      generator && stage.runJob('examples/orders/generate.ts', [], ['--database', url]),
    ]);
  },
};

async function showChart(dashboard: string): Promise<void> {
  const { jobs } = (await (await fetch(`${dashboard}/jobs/overview`)).json()) as { jobs: { jid: string }[] };
  const view = 'latest=region&chart=bars&value=revenue&by=region';
  console.error(`The chart is at ${dashboard}/#/jobs/${jobs[0].jid}/results?${view}`);
}

async function kafkaWith(stage: Stage, topics: readonly string[]): Promise<string> {
  const brokers = stage.options.brokers ?? (await stage.startServer('Kafka', launchKafka)).brokers;
  await createTopics(brokers, topics);
  console.error(`Kafka at ${brokers} has the topics ${topics.join(' and ')}`);
  return brokers;
}

/** The example's own job, its generator, and a job that prints what comes to the topic `output`. */
async function runJobs(stage: Stage, brokers: string, args: readonly string[], output: string): Promise<void> {
  const { name, options } = stage;
  const kafka = ['--brokers', brokers];
  // Topics that outlive this run must not get the same output again from the next.
  const resuming = options.brokers ? ['--checkpoint-dir', join('.millrace', `example-${name}`)] : [];
  await Promise.all([
    stage.runJob(`examples/${name}/job.ts`, ['--port', options.port, '-p', '2', ...resuming], [...kafka, ...args]),
    stage.runJob('scripts/example/show-topic.ts', [], [...kafka, '--topic', output]),
    options.generator && stage.runJob(`examples/${name}/generate.ts`, [], kafka),
  ]);
}
