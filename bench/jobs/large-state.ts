import { readFileSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';
import { createEnvironment } from 'millrace';
import { draw, mix } from './hash.ts';
import { checksumSink, countingCheckpoints, executeTimed } from './measure.ts';

const env = createEnvironment();
const keys = env.parameters.number('keys');
const figures = { checkpoints: 0, peakBytes: 0 };

/** Resident memory would count LMDB's mapped file, which the system takes back whenever it needs to. */
function sampleAnonymousMemory(): void {
  const [, kibibytes] = /^RssAnon:\s*(\d+)/m.exec(readFileSync('/proc/self/status', 'utf8'))!;
  figures.peakBytes = Math.max(figures.peakBytes, Number(kibibytes) * 1024);
}
if (isMainThread && process.platform === 'linux') setInterval(sampleAnonymousMemory, 100).unref();

/** As in accounts.ts, the steps cancel out only if each is right. */
const sink = checksumSink<{ id: number; count: number }>(({ id, count }) => mix(id, count) - mix(id, count - 1));

env
  .fromSequence(0, env.parameters.number('size') - 1)
  // Each key once, then keys drawn at random. `mix` gives no two numbers the same id.
  .map((index) => ({ id: mix(0, index < keys ? index : draw(1, index, keys)), count: 1 }))
  .keyBy((record) => record.id)
  .sum('count')
  .sinkTo(countingCheckpoints(sink, figures));
await executeTimed(env, figures);
