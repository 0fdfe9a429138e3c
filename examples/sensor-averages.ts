// The average temperature of each sensor in each second, from readings that arrive out of order.
//
//   millrace run examples/sensor-averages.ts

import { setTimeout as sleep } from 'node:timers/promises';
import { createEnvironment, tumbling, type Source } from 'millrace';

interface Reading {
  sensor: string;
  time: number;
  fahrenheit: number;
}

const SENSORS_PER_SUBTASK = 10;

/** Simulated sensors that report ten times a second, each with its own delay. A split is one group of them. */
const sensors: Source<Reading, number> = {
  name: 'Sensors',
  bounded: false,
  // Like real sensors, they cannot give past readings again.
  replayable: false,
  splits: (parallelism) => Array.from({ length: parallelism }, (_, group) => group),
  describe: (group) => `sensor group ${group}`,
  async *read(group, { signal }) {
    const members = Array.from({ length: SENSORS_PER_SUBTASK }, (_, index) => ({
      sensor: `sensor-${group * SENSORS_PER_SUBTASK + index}`,
      usualFahrenheit: 50 + 30 * Math.random(),
      delayMs: 500 * index,
    }));
    while (true) {
      yield members.map(({ sensor, usualFahrenheit, delayMs }) => ({
        sensor,
        time: Date.now() - delayMs,
        fahrenheit: usualFahrenheit + 4 * (Math.random() - 0.5),
      }));
      await sleep(100, undefined, { signal });
    }
  },
};

const env = createEnvironment({ parallelism: 2 });

env
  .fromSource(sensors)
  .assignTimestamps((reading) => reading.time, { outOfOrderness: '5s' })
  .name('Event time')
  .map(({ sensor, fahrenheit }) => ({ sensor, celsius: ((fahrenheit - 32) * 5) / 9 }))
  .name('To Celsius')
  .keyBy((reading) => reading.sensor)
  .window(tumbling('1s'))
  .aggregate(
    {
      create: () => ({ sum: 0, count: 0 }),
      add: ({ sum, count }, { celsius }) => ({ sum: sum + celsius, count: count + 1 }),
    },
    ({ sum, count }, { key, start }) => ({
      sensor: key,
      second: new Date(start),
      celsius: Number((sum / count).toFixed(1)),
      readings: count,
    }),
  )
  .name('Average per second')
  .print();

await env.execute('Average sensor readings');
