import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  connectedComponents,
  type Graph,
  graphOf,
  labelPropagation,
  pageRank,
  shortestPaths,
  triangleCounts,
} from '../../src/graph.ts';
import type { DataStream } from '../../src/index.ts';
import { run, sorted } from '../test-support/jobs.ts';

const IDS = Array.from({ length: 9 }, (_, id) => id);
const id = fc.constantFrom(...IDS);
const edgeLists = fc.array(fc.record({ from: id, to: id, value: fc.nat(5) }), { maxLength: 30, size: 'max' });
type Edges = { from: number; to: number; value: number }[];

/** Runs on random graphs, with loops, repeated edges and lone vertices. A vertex's value is ten times its id. */
function check<T>(
  build: (graph: Graph<number, number, number>) => DataStream<T>,
  judge: (output: T[], edges: Edges) => void,
) {
  return fc.assert(
    fc.asyncProperty(edgeLists, fc.constantFrom(1, 3), async (edges, parallelism) => {
      const vertices = IDS.map((id) => ({ id, value: 10 * id }));
      const job = run((env) => build(graphOf(env.fromCollection(edges), env.fromCollection(vertices))), {
        parallelism,
      });
      judge((await job).output, edges);
    }),
    { numRuns: 8 },
  );
}

const agrees = <T>(build: Parameters<typeof check<T>>[0], model: (edges: Edges) => T[]) =>
  check(build, (output, edges) => expect(sorted(output)).toEqual(sorted(model(edges))));

const neighboursOf = (edges: Edges, id: number) =>
  IDS.filter(
    (other) =>
      other !== id && edges.some(({ from, to }) => (from === id && to === other) || (to === id && from === other)),
  );

/** By Floyd and Warshall. */
function distances(edges: Edges) {
  const table = IDS.map((from) => IDS.map((to) => (from === to ? 0 : Infinity)));
  for (const { from, to, value } of edges) table[from][to] = Math.min(table[from][to], value);
  for (const via of IDS)
    for (const a of IDS) for (const b of IDS) table[a][b] = Math.min(table[a][b], table[a][via] + table[via][b]);
  return table;
}

test('degrees', () =>
  agrees(
    (graph) => graph.degrees(),
    (edges) =>
      IDS.map((id) => ({
        id,
        in: edges.filter(({ to }) => to === id).length,
        out: edges.filter(({ from }) => from === id).length,
      })),
  ));

test('transformations', () =>
  agrees(
    (graph) =>
      graph
        .filterVertices(({ value }) => value !== 30)
        .mapVertices(({ value }) => value + 1)
        .filterEdges(({ value }) => value > 0)
        .mapEdges(({ value }) => -value)
        .reverse()
        .union(
          graph.filterEdges(() => false),
          (mine, theirs) => mine + theirs,
        )
        .triplets(),
    (edges) =>
      edges
        .filter(({ from, to, value }) => from !== 3 && to !== 3 && value > 0)
        .map(({ from, to, value }) => ({
          from: { id: to, value: 20 * to + 1 },
          to: { id: from, value: 20 * from + 1 },
          value: -value,
        })),
  ));

test('neighbourhoods', () =>
  agrees(
    (graph) =>
      graph.neighbourhoods('in', ({ id }, all) => [[id, ...Array.from(all, ({ value, edge }) => value + edge).sort()]]),
    (edges) =>
      IDS.map((id) => [
        id,
        ...edges
          .filter(({ to }) => to === id)
          .map(({ from, value }) => 10 * from + value)
          .sort(),
      ]),
  ));

test('a vertex program that does not combine gets every message', () =>
  agrees(
    (graph) =>
      graph.iterateVertices<number>({
        maxRounds: 5,
        send: (_, edge, round) => (round === 1 ? edge.value : undefined),
        update: (_, messages) => messages.length,
      }).vertices,
    (edges) => IDS.map((id) => ({ id, value: edges.filter(({ to }) => to === id).length || 10 * id })),
  ));

test('connected components', () =>
  agrees(connectedComponents, (edges) => {
    const table = distances(edges.flatMap((edge) => [edge, { ...edge, from: edge.to, to: edge.from }]));
    return IDS.map((id) => ({ id, component: table[id].findIndex(Number.isFinite) }));
  }));

test('shortest paths', () =>
  check(
    (graph) => shortestPaths(graph, 0, { weight: ({ value }) => value }),
    (output, edges) => {
      const [expected] = distances(edges);
      expect(output.toSorted((a, b) => a.id - b.id).map(({ distance }) => distance)).toEqual(expected);
      for (const { id, previous } of output.filter(({ id, distance }) => id > 0 && distance < Infinity))
        expect(edges).toContainEqual({ from: previous, to: id, value: expected[id] - expected[previous!] });
    },
  ));

test('triangles', () =>
  agrees(triangleCounts, (edges) =>
    IDS.map((id) => {
      const near = neighboursOf(edges, id);
      return {
        id,
        triangles: near.flatMap((a) => neighboursOf(edges, a).filter((b) => b > a && near.includes(b))).length,
      };
    }),
  ));

test('PageRank gives the ranks that a further round leaves as they are', () =>
  check(
    (graph) => pageRank(graph, { weight: ({ value }) => value, damping: 0.7, tolerance: 1e-9 }),
    (output, edges) => {
      const ranks = output.toSorted((a, b) => a.id - b.id).map(({ rank }) => rank);
      const weight = (keep: (edge: Edges[0]) => boolean) =>
        edges.filter(keep).reduce((sum, { value }) => sum + value, 0);
      const chance = (a: number, b: number) => {
        const out = weight(({ from }) => from === a);
        return (
          0.3 / IDS.length + 0.7 * (out === 0 ? 1 / IDS.length : weight(({ from, to }) => from === a && to === b) / out)
        );
      };
      expect(ranks.reduce((a, b) => a + b)).toBeCloseTo(1, 8);
      expect(ranks).toEqual(
        IDS.map((b) =>
          expect.closeTo(
            IDS.reduce((sum, a) => sum + ranks[a] * chance(a, b), 0),
            8,
          ),
        ),
      );
    },
  ));

test("label propagation ends with each vertex's label among its neighbours' most frequent", () =>
  check(labelPropagation, (output, edges) => {
    const labels = output.toSorted((a, b) => a.id - b.id).map(({ label }) => label);
    expect(labels).toHaveLength(IDS.length);
    for (const id of IDS) {
      const votes = IDS.map((label) => neighboursOf(edges, id).filter((other) => labels[other] === label).length);
      expect(votes[labels[id]]).toBe(Math.max(...votes));
    }
  }));

test('ids may be tuples, and the vertices may be left to the edges', async () => {
  const edges = [
    [1, 2],
    [3, 2],
    [7, 8],
  ].map(([a, b]) => ({ from: ['n', a], to: ['n', b] }));
  const { output } = await run((env) => connectedComponents(graphOf(env.fromCollection(edges))));
  expect(sorted(output).map(({ component }) => component[1])).toEqual([1, 1, 1, 7, 7]);
});

test('NaN is an id like any other', async () => {
  const edges = [NaN, 5, 7].map((from, at, ids) => ({ from, to: ids[(at + 1) % 3] }));
  const components = await run((env) => connectedComponents(graphOf(env.fromCollection(edges))));
  const counts = await run((env) => triangleCounts(graphOf(env.fromCollection(edges))));
  expect(components.output.map(({ component }) => component)).toEqual([5, 5, 5]);
  expect(counts.output.map(({ triangles }) => triangles)).toEqual([1, 1, 1]);
});

test.each<[string, (graph: Graph<string, null, number>) => DataStream<unknown>, string[]]>([
  ["An edge ends at 'b', which is not among the vertices", (graph) => graph.degrees(), ['a']],
  ["Two vertices have the id 'a'", (graph) => graph.degrees(), ['a', 'a', 'b']],
  ["starts at 'c', which is not in the graph", (graph) => shortestPaths(graph, 'c'), ['a', 'b']],
  ['from 0 up, not -1', (graph) => shortestPaths(graph, 'a', { weight: ({ value }) => value }), ['a', 'b']],
  ['damping must be from 0 to 1, not 85', (graph) => pageRank(graph, { damping: 85 }), ['a', 'b']],
])('%s', async (message, build, ids) => {
  const edges = [{ from: 'a', to: 'b', value: -1 }];
  const vertices = ids.map((id) => ({ id, value: null }));
  await expect(run((env) => build(graphOf(env.fromCollection(edges), env.fromCollection(vertices))))).rejects.toThrow(
    message,
  );
});

test('an empty graph has no vertex to start from', async () => {
  const job = run((env) => shortestPaths(graphOf(env.fromCollection<{ from: string; to: string }>([])), 'a'));
  await expect(job).rejects.toThrow("starts at 'a', which is not in the graph");
});
