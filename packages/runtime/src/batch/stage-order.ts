import type { Topology, Vertex } from '../topology.ts';
import { inputsOf } from '../vertex-inputs.ts';

/** Each stage comes right after the last of those that it reads, so that their files are soon let go of. */
export function stagesOf(topology: Omit<Topology, 'stages'>): Vertex[][] {
  const stages: Vertex[][] = [];
  const seen = new Set<Vertex>();
  function visit(vertex: Vertex): void {
    if (seen.has(vertex)) return;
    const stage = vertex.loop ? topology.vertices.filter(({ loop }) => loop === vertex.loop) : [vertex];
    for (const member of stage) seen.add(member);
    for (const { producer } of stage.flatMap((member) => inputsOf(topology, member))) visit(producer);
    stages.push(stage);
  }
  const isRead = (vertex: Vertex): boolean => topology.exchanges.some(({ producer }) => producer === vertex);
  for (const vertex of topology.vertices) if (!isRead(vertex)) visit(vertex);
  for (const vertex of topology.vertices) visit(vertex);
  return stages;
}
