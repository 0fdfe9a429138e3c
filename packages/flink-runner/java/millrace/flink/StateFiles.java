package millrace.flink;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.runtime.state.CheckpointStateOutputStream;
import org.apache.flink.runtime.state.CheckpointStorageLocationReference;
import org.apache.flink.runtime.state.CheckpointStorageWorkerView;
import org.apache.flink.runtime.state.CheckpointedStateScope;
import org.apache.flink.util.IOUtils;
import org.apache.flink.util.concurrent.ExecutorThreadFactory;

/** Writes and reads a slot's files of keyed state in Flink's checkpoint storage, on a thread of its own. */
final class StateFiles {
  private static final int READ_BYTES = 1 << 22;

  private final CheckpointStorageWorkerView storage;
  private final Consumer<Note> reply;
  private final ExecutorService thread = Executors.newSingleThreadExecutor(new ExecutorThreadFactory("millrace files"));
  private final Map<String, CheckpointStateOutputStream> open = new HashMap<>();

  StateFiles(CheckpointStorageWorkerView storage, Consumer<Note> reply) {
    this.storage = storage;
    this.reply = reply;
  }

  void carryOut(Note request) {
    thread.execute(
        () -> {
          Note answer = Note.of("answer").with("call", request.get("call"));
          try {
            reply.accept(answer(request, answer));
          } catch (Exception error) {
            reply.accept(answer.with("failure", error.toString()));
          }
        });
  }

  /** Closing a stream that is not finished deletes its file. */
  void close() {
    thread.execute(() -> IOUtils.closeAllQuietly(open.values()));
    thread.shutdown();
  }

  private Note answer(Note request, Note answer) throws Exception {
    String name = request.text("name");
    switch (request.type()) {
      case "create" ->
          open.put(
              name,
              storage
                  .resolveCheckpointStorageLocation(
                      request.get("checkpointId").asLong(), CheckpointStorageLocationReference.getDefault())
                  .createCheckpointStateOutputStream(CheckpointedStateScope.SHARED));
      case "write" -> open.get(name).write(request.bytes());
      case "finish" -> answer.with("location", Locations.of(open.remove(name).closeAndGetHandle()));
      case "abandon" -> IOUtils.closeQuietly(open.remove(name));
      case "read" -> {
        try (FSDataInputStream in = Locations.handleAt(request.text("location")).openInputStream()) {
          in.seek(request.get("offset").asLong());
          return answer.attaching(in.readNBytes(READ_BYTES));
        }
      }
      default -> throw new IllegalStateException("Unknown note " + request.type());
    }
    return answer;
  }
}
