package millrace.flink;

import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.FutureTask;
import org.apache.flink.api.common.accumulators.ListAccumulator;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.SavepointType;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.IncrementalRemoteKeyedStateHandle;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.SnapshotResult;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.functions.source.legacy.SourceFunction;
import org.apache.flink.streaming.api.operators.OperatorSnapshotFutures;
import org.apache.flink.streaming.api.operators.StreamSource;

/**
 * The one source in Flink's graph, and the one operator with state there. It emits no records. Barriers start from it,
 * it ends when the job has finished, and since all vertices descend from it, they restart together. Its part of a
 * checkpoint is the manifest, which the coordinator has once every subtask has stored its files, and those files.
 */
@SuppressWarnings("deprecation")
final class Keeper extends StreamSource<byte[], Keeper.Waiting> {
  private static final long serialVersionUID = 1L;

  static final class Waiting implements SourceFunction<byte[]> {
    private static final long serialVersionUID = 1L;
    private transient CompletableFuture<Void> released;

    synchronized CompletableFuture<Void> released() {
      return released == null ? (released = new CompletableFuture<>()) : released;
    }

    @Override
    public void run(SourceContext<byte[]> context) {
      released().join();
    }

    @Override
    public void cancel() {
      released().complete(null);
    }
  }

  /** Stands for the snapshot that the job started from. */
  private static final long RESTORED = 0;

  private final String savepoint;
  private final ConcurrentNavigableMap<Long, CompletableFuture<Note>> manifests = new ConcurrentSkipListMap<>();
  /** Of the snapshots that may yet be marked as committed. */
  private final ConcurrentNavigableMap<Long, Path> folders = new ConcurrentSkipListMap<>();

  private transient CompletableFuture<Void> ended;
  private transient ListAccumulator<String> result;
  private transient volatile Uplink uplink;
  private long stopsAt = -1;

  Keeper(String savepoint) {
    super(new Waiting());
    this.savepoint = savepoint;
  }

  @Override
  public void open() throws Exception {
    super.open();
    Environment task = getContainingTask().getEnvironment();
    ended = new CompletableFuture<>();
    getRuntimeContext().addAccumulator("millrace.result", result = new ListAccumulator<>());
    Note restored = restored(task);
    uplink = new Uplink(task, Uplink.join(task), Packet.KEEPER, body -> take(Note.parse(body)), task::failExternally);
    uplink.send(restored.encode());
  }

  @Override
  public OperatorSnapshotFutures snapshotState(
      long id, long time, CheckpointOptions options, CheckpointStreamFactory streams) {
    if (options.getCheckpointType() instanceof SavepointType type && type.isSynchronous()) stopsAt = id;
    Path folder = Snapshots.folderOf(streams);
    if (folder != null) folders.put(id, folder);
    // Flink has given these up, but a wait for one would hold the thread that stores this.
    while (manifests.lowerKey(id) != null) manifests.pollFirstEntry().getValue().cancel(false);
    CompletableFuture<Note> manifest = manifestOf(id);
    Callable<KeyedStateHandle> store =
        options.getCheckpointType().isSavepoint()
            ? () -> Snapshots.savepoint(id, manifest.get(), folder)
            : () -> Snapshots.checkpoint(id, manifest.get(), streams);
    OperatorSnapshotFutures futures = new OperatorSnapshotFutures();
    futures.setKeyedStateManagedFuture(new FutureTask<>(() -> SnapshotResult.of(store.call())));
    return futures;
  }

  /** A job that stops with a savepoint must not end before its output is committed. */
  @Override
  public void notifyCheckpointComplete(long id) throws Exception {
    super.notifyCheckpointComplete(id);
    if (id == stopsAt) ended.get();
  }

  @Override
  public void close() throws Exception {
    if (uplink != null) uplink.close();
    super.close();
  }

  /** Flink's own state comes first: a savepoint of millrace's counts only until the first checkpoint. */
  private Note restored(Environment task) throws IOException {
    for (KeyedStateHandle handle :
        task.getTaskStateManager().prioritizedOperatorState(getOperatorID()).getJobManagerManagedKeyedState()) {
      IncrementalRemoteKeyedStateHandle snapshot = (IncrementalRemoteKeyedStateHandle) handle;
      Optional.ofNullable(Snapshots.folderOf(snapshot)).ifPresent(folder -> folders.put(RESTORED, folder));
      return Snapshots.describe(snapshot);
    }
    if (savepoint == null) return Note.of("restored");
    return Note.of("restored").with("folder", savepoint).attaching(Snapshots.manifestIn(new Path(savepoint)));
  }

  private CompletableFuture<Note> manifestOf(long id) {
    return manifests.computeIfAbsent(id, key -> new CompletableFuture<>());
  }

  private void take(Note note) {
    switch (note.type()) {
      case "manifest" -> manifestOf(note.get("id").asLong()).complete(note);
      case "decline" -> manifestOf(note.get("id").asLong()).completeExceptionally(new JobFailure(note.text("reason")));
      case "discard" -> note.get("locations").forEach(Keeper::discard);
      case "committed" -> uplink.send(markCommitted(note).encode());
      case "end" -> {
        result.add(note.get("result").toString());
        ended.complete(null);
        userFunction.cancel();
      }
      default -> throw new IllegalStateException("Unknown note " + note.type());
    }
  }

  private Note markCommitted(Note committed) {
    try {
      for (JsonNode id : committed.get("ids")) {
        Path folder = folders.get(id.asLong());
        if (folder != null) Snapshots.markCommitted(folder);
      }
      folders.headMap(committed.get("latest").asLong(), true).clear();
      return Note.of("marked");
    } catch (IOException error) {
      return Note.of("marked").with("failure", error.toString());
    }
  }

  private static void discard(JsonNode location) {
    try {
      Locations.handleAt(location.asText()).discardState();
    } catch (Exception error) {
      LOG.warn("A file that no checkpoint holds could not be deleted", error);
    }
  }
}
