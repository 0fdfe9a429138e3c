import { Checkpoint, CheckpointConfig, CheckpointStatistics, TaskCheckpointDetails } from '@millrace/protocol';
import { Type, type Static } from 'typebox';
import { checkpointConfig, checkpointDetails, checkpointStatistics } from '../flink/checkpoints.ts';
import { taskCheckpointDetails } from '../flink/task-checkpoints.ts';
import { Refusal } from '../http/errors.ts';
import type { TrackedCheckpoint } from '../jobs/checkpoint-history.ts';
import { jobParams as params, requireJob, type Routes } from './lookup.ts';

const CHECKPOINTS = '/jobs/:jobId/checkpoints';
const checkpointParams = Type.Object({ ...params.properties, checkpointId: Type.String() });
const vertexParams = Type.Object({ ...checkpointParams.properties, vertexId: Type.String() });

export const checkpointRoutes: Routes = (app, { cluster }, done) => {
  function checkpointOf({ jobId, checkpointId }: Static<typeof checkpointParams>): TrackedCheckpoint {
    const checkpoint = requireJob(cluster, jobId).checkpoints.find(Number(checkpointId));
    if (!checkpoint) throw new Refusal(404, `Checkpoint ${checkpointId} is not in the recent history of job ${jobId}`);
    return checkpoint;
  }

  app.get(CHECKPOINTS, { schema: { params, response: { 200: CheckpointStatistics } } }, (request) =>
    checkpointStatistics(requireJob(cluster, request.params.jobId).checkpoints),
  );
  app.get(`${CHECKPOINTS}/config`, { schema: { params, response: { 200: CheckpointConfig } } }, (request) => {
    const { id, checkpoints } = requireJob(cluster, request.params.jobId);
    const config = checkpointConfig(checkpoints.recovery);
    if (config) return config;
    throw new Refusal(404, `Job ${id} ${checkpoints.recovery ? 'takes no checkpoints' : 'has not called execute()'}`);
  });
  app.get(
    `${CHECKPOINTS}/details/:checkpointId`,
    { schema: { params: checkpointParams, response: { 200: Checkpoint } } },
    (request) => checkpointDetails(checkpointOf(request.params)),
  );
  app.get(
    `${CHECKPOINTS}/details/:checkpointId/subtasks/:vertexId`,
    { schema: { params: vertexParams, response: { 200: TaskCheckpointDetails } } },
    (request) => {
      const { jobId, vertexId } = request.params;
      const checkpoint = checkpointOf(request.params);
      const vertex = checkpoint.graph.vertices.findIndex(({ id }) => id === vertexId);
      if (vertex < 0) throw new Refusal(404, `Job ${jobId} has no vertex ${vertexId}`);
      return taskCheckpointDetails(checkpoint, vertex);
    },
  );
  done();
};
