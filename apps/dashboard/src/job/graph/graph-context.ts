import type { VertexView } from '@millrace/protocol/client';
import { createContext } from 'react';

export interface GraphState {
  readonly vertices: ReadonlyMap<string, VertexView>;
  readonly chosenId: string;
  readonly bottleneckIds: readonly string[];
}

/** Live figures reach nodes and edges this way, so that React Flow measures and places them only once. */
export const GraphContext = createContext<GraphState>({ vertices: new Map(), chosenId: '', bottleneckIds: [] });
