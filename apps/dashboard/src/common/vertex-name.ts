import type { VertexView } from '@millrace/protocol/client';

export function vertexName(vertex: VertexView): string {
  return vertex.operators.join(' → ');
}
