package millrace.flink;

import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Copies what a Node process prints to the JVM's standard output, and its standard error to Flink's log. */
final class NodeOutput {
  private static final Logger LOG = LoggerFactory.getLogger("millrace");
  private static final int KEPT_CHARACTERS = 4000;
  private static final long PATIENCE_MS = 5000;

  private final StringBuffer lastErrors = new StringBuffer();
  private final List<Thread> copiers;

  NodeOutput(String name, Process process) {
    Consumer<String> log =
        line -> {
          LOG.warn("[{}] {}", name, line);
          lastErrors.append('\n').append(line).delete(0, Math.max(0, lastErrors.length() - KEPT_CHARACTERS));
        };
    // As bytes, since the JVM's own encoding may be ASCII.
    Consumer<String> print = line -> System.out.writeBytes((line + '\n').getBytes(StandardCharsets.UTF_8));
    copiers = List.of(copy(name, process.getInputStream(), print), copy(name, process.getErrorStream(), log));
  }

  /** For a process that has ended: waits for the rest of its output, and gives the end of its standard error. */
  String finish() throws InterruptedException {
    for (Thread copier : copiers) copier.join(PATIENCE_MS);
    return lastErrors.toString();
  }

  private static Thread copy(String name, InputStream stream, Consumer<String> take) {
    return Threads.start(
        name + " output",
        () -> {
          try (BufferedReader reader = new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8))) {
            reader.lines().forEach(take);
          }
        },
        error -> LOG.warn("[{}] The rest of its output is lost", name, error));
  }
}
