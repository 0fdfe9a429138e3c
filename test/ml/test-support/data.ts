import { expect } from 'vitest';
import type { DataStream, EnvironmentOptions } from '../../../src/index.ts';
import { run, splitSource } from '../../test-support/jobs.ts';

/** Park and Miller's generator. */
export function randomFrom(seed: number) {
  let state = seed * 7919;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** Features of wildly different scales, and labels that follow from them with some noise. */
export function trips(count: number, seed = 1) {
  const random = randomFrom(seed);
  return Array.from({ length: count }, (_, id) => {
    const [time, metres, slope] = [1.7e12 + 1e9 * random(), 1e5 * random(), random() / 100];
    const city = ['Oslo', 'Lima', 'Pune'][Math.floor(3 * random())];
    const exact = (time - 1.7e12) / 1e9 + metres / 2e4 + 300 * slope + (city === 'Lima' ? 2 : 0);
    const cost = exact + 3 * (random() - 0.5);
    const size = cost < 4 ? 'small' : cost < 6 ? 'medium' : 'large';
    return { id, time, metres, slope, city, exact, cost, isDear: cost > 5, size };
  });
}

/** The results of `build` on the records, which come from three splits. */
export async function resultsOf<T, R>(
  records: T[],
  build: (records: DataStream<T>) => DataStream<R>,
  options?: EnvironmentOptions,
) {
  const third = Math.ceil(records.length / 3);
  const splits = [0, 1, 2].map((at) => structuredClone(records.slice(at * third, (at + 1) * third)));
  const { output, events } = await run((env) => build(env.fromSource(splitSource(splits))), options);
  expect(events.filter(({ type }) => type === 'warning')).toEqual([]);
  return output;
}

export async function resultOf<T, R>(...job: Parameters<typeof resultsOf<T, R>>) {
  const output = await resultsOf(...job);
  expect(output).toHaveLength(1);
  return output[0];
}

/** Matches a value whose numbers are each within `tolerance` of these: relative above 1, and else absolute. */
export function near(value: unknown, tolerance: number): unknown {
  if (typeof value === 'number')
    return expect.closeTo(value, -Math.log10(2 * tolerance * Math.max(1, Math.abs(value))));
  if (Array.isArray(value)) return value.map((one) => near(one, tolerance));
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, one]) => [name, near(one, tolerance)]));
}
