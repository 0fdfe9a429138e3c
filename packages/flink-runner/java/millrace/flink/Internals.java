package millrace.flink;

import java.lang.reflect.Field;
import java.util.List;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.runtime.checkpoint.CheckpointCoordinator;
import org.apache.flink.runtime.checkpoint.CheckpointProperties;
import org.apache.flink.runtime.checkpoint.PendingCheckpoint;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.ExecutionVertex;

/** All that the coordinator reads of Flink's private fields. */
final class Internals {
  private Internals() {}

  /** Sinks must know before the barrier that it is for a savepoint, and Flink tells operators only after it. */
  static CheckpointProperties propertiesOf(PendingCheckpoint pending) throws ReflectiveOperationException {
    return (CheckpointProperties) field(pending, "props");
  }

  /** A `JobStatusHook` will not do: a new leader reads hooks without the job's classes, and dies of it. */
  static JobStatus statusOfJob(CheckpointCoordinator checkpoints) throws ReflectiveOperationException {
    List<?> tasks = (List<?>) field(field(checkpoints, "checkpointPlanCalculator"), "allTasks");
    return ((AccessExecutionGraph) ((ExecutionVertex) tasks.get(0)).getExecutionGraphAccessor()).getState();
  }

  private static Object field(Object owner, String name) throws ReflectiveOperationException {
    Field field = owner.getClass().getDeclaredField(name);
    field.setAccessible(true);
    return field.get(owner);
  }
}
