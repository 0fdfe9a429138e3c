export { connectedComponents } from './components.ts';
export type { Edge, Vertex } from './elements.ts';
export { type Graph, graphOf, type Neighbour, type Triplet } from './graph.ts';
export { labelPropagation } from './label-propagation.ts';
export { pageRank, type PageRankOptions } from './page-rank.ts';
export { shortestPaths } from './shortest-paths.ts';
export { triangleCounts, triangles } from './triangles.ts';
export type { VertexProgram } from './vertex-program.ts';
