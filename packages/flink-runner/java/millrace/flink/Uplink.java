package millrace.flink;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.jobgraph.tasks.TaskOperatorEventGateway;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.SerializedValue;

/** A slot's or the keeper's line to the coordinator's Node process. */
final class Uplink {
  private static final OperatorID COORDINATED =
      new OperatorID(StreamGraphHasherV2.generateUserSpecifiedHash(VertexFactory.uidOf(0)));

  private final TaskOperatorEventGateway gateway;
  private final Relay relay;
  private final List<Thread> threads;
  private volatile boolean isClosed;

  Uplink(Environment task, String attempt, int peer, Consumer<byte[]> onMessage, Consumer<Throwable> onFailure) {
    gateway = task.getOperatorCoordinatorEventGateway();
    relay = new Relay(onMessage);
    Consumer<Throwable> unlessClosed =
        error -> {
          if (!isClosed) onFailure.accept(error);
        };
    threads =
        List.of(
            Threads.start("sender", () -> keepSending(attempt, peer), unlessClosed),
            Threads.start("poller", () -> keepPolling(attempt, peer), unlessClosed));
  }

  static String join(Environment task) throws Exception {
    return ask(task.getOperatorCoordinatorEventGateway(), new Requests.Join());
  }

  void send(byte[] message) {
    relay.send(message);
  }

  void close() {
    isClosed = true;
    threads.forEach(Thread::interrupt);
  }

  private void keepSending(String attempt, int peer) throws Exception {
    for (long confirmed = 0; !isClosed; ) {
      relay.confirm(confirmed).get();
      confirmed = ask(gateway, new Requests.Send(attempt, peer, relay.nextPieces()));
    }
  }

  private void keepPolling(String attempt, int peer) throws Exception {
    for (long received = 0; !isClosed; )
      received = relay.receive(ask(gateway, new Requests.Poll(attempt, peer, received)));
  }

  /** Whether a slow JobManager is dead is for Flink's heartbeats to say. */
  private static <T> T ask(TaskOperatorEventGateway gateway, CoordinationRequest request) throws Exception {
    while (true) {
      try {
        return Requests.unwrap(gateway.sendRequestToCoordinator(COORDINATED, new SerializedValue<>(request)).get());
      } catch (ExecutionException error) {
        if (ExceptionUtils.findThrowable(error, TimeoutException.class).isEmpty()) throw error;
      }
    }
  }
}
