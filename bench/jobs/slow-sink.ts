import { setTimeout as sleep } from 'node:timers/promises';
import { createEnvironment, type Sink } from 'millrace';
import { draw } from './hash.ts';
import { peakBytes, report } from './measure.ts';

const RECORDS_BETWEEN_PAUSES = 100;

const env = createEnvironment();
const sampleTimes = [env.parameters.number('early'), env.parameters.number('late')];

const slowSink: Sink<unknown> = {
  name: 'Slow sink',
  open({ subtask }) {
    const opened = performance.now();
    const due = subtask === 0 ? [...sampleTimes] : [];
    let records = 0;
    return {
      write() {
        if (++records % RECORDS_BETWEEN_PAUSES !== 0) return;
        // Sampling from here means that a job that has stalled cannot pass for one whose memory is flat.
        const milliseconds = performance.now() - opened;
        if (milliseconds >= (due[0] ?? Infinity)) {
          due.shift();
          report({ milliseconds, peakBytes: peakBytes() });
        }
        return sleep(1);
      },
    };
  },
};

env
  .fromSequence(0, Infinity)
  .map((index) => ({ id: draw(1, index, 1000), count: 1 }))
  .keyBy((record) => record.id)
  .sum('count')
  .sinkTo(slowSink);
await env.execute();
