import { createSearchParams, type To } from 'react-router';

export const VERTEX_PARAMETER = 'vertex';

/** From anywhere on a job's page: its graph, with this vertex chosen. */
export function vertexLink(vertexId: string): To {
  return { pathname: '.', search: createSearchParams({ [VERTEX_PARAMETER]: vertexId }).toString() };
}
