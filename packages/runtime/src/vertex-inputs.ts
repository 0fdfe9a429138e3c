import type { Exchange, Topology, Vertex } from './topology.ts';

/** The exchanges that lead into a vertex from earlier ones. */
export function inputsOf({ exchanges }: Pick<Topology, 'exchanges'>, vertex: Vertex): Exchange[] {
  return exchanges.filter(({ consumer, kind }) => consumer === vertex && kind !== 'feedback');
}

/** Whether a source that does not end is in it, or before it. */
export function isEndless(topology: Topology, vertex: Vertex): boolean {
  const reached = new Set([vertex]);
  for (const each of reached) for (const { producer } of inputsOf(topology, each)) reached.add(producer);
  const firstWorks = Array.from(reached, ({ nodes: [first] }) => topology.plan.nodes[first].work);
  return firstWorks.some((work) => work.kind === 'source' && !work.source.bounded);
}
