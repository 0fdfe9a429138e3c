// millrace/graph against NetworkX, on real flights. docs/graph.md states these tolerances.

import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import {
  connectedComponents,
  type Graph,
  graphOf,
  labelPropagation,
  pageRank,
  shortestPaths,
  triangleCounts,
} from '../../src/graph.ts';
import { type DataStream, fileSource, json } from '../../src/index.ts';
import { dataFile, describeWithData } from '../conformance/shared-data.ts';
import { runCli } from '../test-support/cli.ts';
import { run } from '../test-support/jobs.ts';
import { outputOf, preparePython, SET_UP_LIMIT_MS } from './test-support/tools.ts';

type Routes = Graph<string, undefined, number>;

const path = dataFile('flights.jsonl');
const miles = { weight: ({ value }: { value: number }) => value };
const shortHops = (routes: Routes) => routes.filterEdges(({ value }) => value < 250);

async function byAirport<T extends { id: string }>(
  build: (routes: Routes) => DataStream<T>,
  pick: (result: T) => unknown,
) {
  const { output } = await run(
    (env) => {
      const flights = env.fromSource(fileSource({ path, format: json<any>() }));
      return build(
        graphOf(flights.map((flight) => ({ from: flight.origin, to: flight.destination, value: flight.distance }))),
      );
    },
    { parallelism: 3 },
  );
  return Object.fromEntries(
    output.map((result) => [result.id, pick(result)]).filter(([, value]) => value !== Infinity),
  );
}

describeWithData('graphs', () => {
  let found: any;
  beforeAll(async () => {
    const labels = await byAirport(
      (routes) => labelPropagation(shortHops(routes)),
      ({ label }) => label,
    );
    const script = join(import.meta.dirname, 'python/networkx_graphs.py');
    found = JSON.parse(await outputOf([await preparePython(), script, path, JSON.stringify(labels)]));
  }, SET_UP_LIMIT_MS);

  test.each([
    ['ranks', {}],
    ['weightedRanks', { damping: 0.6, ...miles }],
  ])('%s', async (name, options) => {
    const ranks = await byAirport(
      (routes) => pageRank(routes, { tolerance: 1e-10, ...options }),
      ({ rank }) => rank,
    );
    const expected = Object.entries<number>(found[name]).map(([id, rank]) => [id, expect.closeTo(rank, 9)]);
    expect(ranks).toEqual(Object.fromEntries(expected));
  });

  test('degrees, components, distances and triangles', async () => {
    expect(
      await byAirport(
        (routes) => routes.degrees(),
        (degree) => [degree.in, degree.out],
      ),
    ).toEqual(found.degrees);
    expect(
      await byAirport(
        (routes) => connectedComponents(shortHops(routes)),
        ({ component }) => component,
      ),
    ).toEqual(found.components);
    expect(
      await byAirport(
        (routes) => shortestPaths(routes, 'SFO', miles),
        ({ distance }) => distance,
      ),
    ).toEqual(found.distances);
    expect(await byAirport(triangleCounts, ({ triangles }) => triangles)).toEqual(found.triangles);
  });

  test('communities', () => {
    expect(found.outvoted).toEqual([]);
    expect(found.modularity).toBeGreaterThan(0.9 * found.ownModularity);
  });

  test('the example gives the ten highest ranks', async () => {
    const example = join(import.meta.dirname, '../../examples/airport-ranks.ts');
    const { stdout } = await runCli(['run', example, '-p', '2', '--', path]);
    const highest = Object.entries<number>(found.ranks)
      .sort(([, a], [, b]) => b - a)
      .slice(0, 10);
    expect(stdout).toBe(highest.map(([id, rank]) => `${id} ${rank.toFixed(4)}\n`).join(''));
  });
});
