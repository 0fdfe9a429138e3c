import type { Exchange, Topology, Vertex } from './topology.ts';

/** The exchanges that lead into a vertex from earlier ones. */
export function inputsOf({ exchanges }: Pick<Topology, 'exchanges'>, vertex: Vertex): Exchange[] {
  return exchanges.filter(({ consumer, kind }) => consumer === vertex && kind !== 'feedback');
}
