import { MetricValues, SubtaskDetails, VertexBackpressure, VertexDetails } from '@millrace/protocol';
import { Type, type Static } from 'typebox';
import {
  subtaskDetails,
  vertexBackpressure,
  vertexDetails,
  vertexWatermarks,
  type PlacedVertex,
} from '../flink/vertices.ts';
import { Refusal } from '../http/errors.ts';
import { requireJob, type Routes } from './lookup.ts';

const VERTEX = '/jobs/:jobId/vertices/:vertexId';
const params = Type.Object({ jobId: Type.String(), vertexId: Type.String() });
const subtaskParams = Type.Object({ ...params.properties, index: Type.String() });

export const vertexRoutes: Routes = (app, { cluster }, done) => {
  function vertexOf({ params: { jobId, vertexId } }: { params: Static<typeof params> }): PlacedVertex {
    const { view, execution } = requireJob(cluster, jobId);
    const vertex = view.vertices.find(({ id }) => id === vertexId);
    if (!vertex || !execution) throw new Refusal(404, `Job ${jobId} has no vertex ${vertexId}`);
    return { vertex, execution, taskManagerId: cluster.id };
  }

  app.get(VERTEX, { schema: { params, response: { 200: VertexDetails } } }, (request) =>
    vertexDetails(vertexOf(request)),
  );
  app.get(`${VERTEX}/watermarks`, { schema: { params, response: { 200: MetricValues } } }, (request) =>
    vertexWatermarks(vertexOf(request)),
  );
  app.get(`${VERTEX}/backpressure`, { schema: { params, response: { 200: VertexBackpressure } } }, (request) =>
    vertexBackpressure(vertexOf(request)),
  );
  app.get(
    `${VERTEX}/subtasks/:index`,
    { schema: { params: subtaskParams, response: { 200: SubtaskDetails } } },
    (request) => {
      const placed = vertexOf(request);
      const { vertexId, index } = request.params;
      const subtask = placed.vertex.subtasks.find((subtask) => String(subtask.index) === index);
      if (!subtask) throw new Refusal(404, `Vertex ${vertexId} has no subtask ${index}`);
      return subtaskDetails(placed, subtask);
    },
  );
  done();
};
