package millrace.flink;

import java.util.function.Consumer;
import org.apache.flink.util.function.ThrowingRunnable;

final class Threads {
  private Threads() {}

  static Thread start(String name, ThrowingRunnable<Exception> work, Consumer<Throwable> onFailure) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (Throwable error) {
                onFailure.accept(error);
              }
            },
            "millrace " + name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }
}
