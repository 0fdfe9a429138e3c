package millrace.flink;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationRequestHandler;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;

/** The job's one coordinator in the JobManager. The job restarts as a whole, and each time gets a new `Attempt`. */
final class Coordinator implements OperatorCoordinator, CoordinationRequestHandler {
  record Factory(OperatorID getOperatorId, Launch launch) implements Provider {
    @Override
    public OperatorCoordinator create(Context context) {
      return new Coordinator(context, launch);
    }
  }

  private final Context context;
  private final Launch launch;
  /** What one attempt leaves for the next. */
  private final AtomicReference<byte[]> memory = new AtomicReference<>(new byte[0]);

  private Attempt attempt;

  private Coordinator(Context context, Launch launch) {
    this.context = context;
    this.launch = launch;
  }

  @Override
  public CompletableFuture<CoordinationResponse> handleCoordinationRequest(CoordinationRequest request) {
    if (attempt == null && request instanceof Requests.Join) attempt = new Attempt(context, launch, memory);
    return (attempt == null ? Attempt.<String>over() : attempt.answer(request)).thenApply(Requests::wrap);
  }

  @Override
  public void checkpointCoordinator(long id, CompletableFuture<byte[]> begun) throws Exception {
    if (attempt == null) begun.completeExceptionally(new JobFailure("The job is not running"));
    else attempt.beginCheckpoint(id, begun);
  }

  @Override
  public void resetToCheckpoint(long id, byte[] stored) {
    abandonAttempt();
  }

  @Override
  public void subtaskReset(int subtask, long checkpointId) {
    abandonAttempt();
  }

  /** Flink also calls this when it loses the leadership, after which the next leader's output must be left alone. */
  @Override
  public void close() throws ReflectiveOperationException {
    try {
      if (attempt == null) return;
      JobStatus status = Internals.statusOfJob(context.getCheckpointCoordinator());
      if (status == JobStatus.CANCELED || status == JobStatus.FAILED) attempt.tidyUp();
    } finally {
      abandonAttempt();
    }
  }

  private void abandonAttempt() {
    if (attempt != null) attempt.kill();
    attempt = null;
  }

  @Override
  public void start() {}

  @Override
  public void notifyCheckpointComplete(long id) {}

  @Override
  public void handleEventFromOperator(int subtask, int attemptNumber, OperatorEvent event) {}

  @Override
  public void executionAttemptFailed(int subtask, int attemptNumber, Throwable reason) {}

  @Override
  public void executionAttemptReady(int subtask, int attemptNumber, SubtaskGateway gateway) {}
}
