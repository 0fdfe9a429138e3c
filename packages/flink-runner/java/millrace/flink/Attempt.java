package millrace.flink;

import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.flink.runtime.checkpoint.PendingCheckpoint;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.util.ExceptionUtils;

/** The coordinator's Node process, from one start of the tasks until the next, with its lines to them. */
final class Attempt {
  private static final long POLL_MS = 2000;
  private static final long TRIGGER_RETRY_MS = 200;
  private static final Duration TIDYING_PATIENCE = Duration.ofSeconds(30);

  private final String id = UUID.randomUUID().toString();
  private final OperatorCoordinator.Context context;
  private final AtomicReference<byte[]> memory;
  private final NodeProcess node = new NodeProcess("the coordinator");
  private final Map<Integer, Relay> relays = new ConcurrentHashMap<>();
  private final Map<Long, CompletableFuture<byte[]>> beginning = new ConcurrentHashMap<>();
  private volatile boolean isOver;

  Attempt(OperatorCoordinator.Context context, Launch launch, AtomicReference<byte[]> memory) {
    this.context = context;
    this.memory = memory;
    node.send(Note.of("coordinate").with("memory", memory.get()).attaching(launch.job()).to(Packet.JVM));
    node.start(launch, Path.of(System.getProperty("java.io.tmpdir")), this::take, this::fail);
  }

  static <T> CompletableFuture<T> over() {
    return CompletableFuture.failedFuture(new IllegalStateException("The job has been restarted without this task"));
  }

  CompletableFuture<? extends Serializable> answer(CoordinationRequest request) {
    if (request instanceof Requests.Join) return CompletableFuture.completedFuture(id);
    if (request instanceof Requests.Send send && send.attempt().equals(id))
      return CompletableFuture.completedFuture(relayOf(send.peer()).receive(send.pieces()));
    if (!(request instanceof Requests.Poll poll && poll.attempt().equals(id))) return over();
    Relay relay = relayOf(poll.peer());
    return relay
        .confirm(poll.received())
        .completeOnTimeout(null, POLL_MS, TimeUnit.MILLISECONDS)
        .thenApply(nothing -> relay.nextPieces());
  }

  /** Flink sends no barrier until `begun` completes, which it does once the checkpoint before is committed. */
  void beginCheckpoint(long checkpointId, CompletableFuture<byte[]> begun) throws ReflectiveOperationException {
    PendingCheckpoint pending = context.getCheckpointCoordinator().getPendingCheckpoints().get(checkpointId);
    if (pending == null) {
      begun.completeExceptionally(new JobFailure("The checkpoint has been given up"));
      return;
    }
    beginning.put(checkpointId, begun);
    String purpose = "checkpoint";
    if (Internals.propertiesOf(pending).getCheckpointType() instanceof SavepointType type)
      purpose = type.shouldDrain() ? "drain" : type.isSynchronous() ? "stop" : "savepoint";
    node.send(Note.of("checkpoint").with("id", checkpointId).with("purpose", purpose).to(Packet.JVM));
    // Unlike the notifications, this also tells of savepoints.
    pending
        .getCompletionFuture()
        .whenComplete(
            (completed, error) -> {
              String failure = error == null ? null : ExceptionUtils.stripCompletionException(error).toString();
              node.send(Note.of("verdict").with("id", checkpointId).with("failure", failure).to(Packet.JVM));
              // Flink triggers no other checkpoint while it waits for this.
              if (error != null && beginning.remove(checkpointId) != null) begun.completeExceptionally(error);
            });
  }

  void tidyUp() {
    isOver = true;
    node.stop(TIDYING_PATIENCE);
  }

  void kill() {
    isOver = true;
    node.kill();
    beginning.values().forEach(begun -> begun.completeExceptionally(new JobFailure("The job is restarting")));
  }

  private Relay relayOf(int peer) {
    return relays.computeIfAbsent(peer, key -> new Relay(body -> node.send(new Packet(Packet.NOTE, peer, body))));
  }

  private void take(Packet packet) {
    if (packet.address() != Packet.JVM) {
      relayOf(packet.address()).send(packet.body());
      return;
    }
    Note note = Note.parse(packet.body());
    switch (note.type()) {
      case "begun" -> {
        CompletableFuture<byte[]> begun = beginning.remove(note.get("id").asLong());
        if (begun != null && note.text("refusal") == null) begun.complete(new byte[0]);
        else if (begun != null) begun.completeExceptionally(new JobFailure(note.text("refusal")));
      }
      case "trigger" -> trigger();
      case "keep-drops", "commit-drops", "discard-drops" ->
          Threads.start("dropped records", () -> node.send(DroppedFiles.answer(note).to(Packet.JVM)), this::fail);
      case "remember" -> memory.set(note.bytes());
      case "failed" -> fail(JobFailure.of(note));
      case "done" -> node.noteDone();
      default -> throw new IllegalStateException("Unknown note " + note.type());
    }
  }

  /** Flink refuses until it has heard that every task runs. */
  private void trigger() {
    if (isOver) return;
    context
        .getCheckpointCoordinator()
        .triggerCheckpoint(false)
        .whenCompleteAsync(
            (completed, error) -> {
              if (error != null) trigger();
            },
            CompletableFuture.delayedExecutor(TRIGGER_RETRY_MS, TimeUnit.MILLISECONDS));
  }

  private void fail(Throwable error) {
    if (!isOver) context.failJob(error);
    isOver = true;
  }
}
