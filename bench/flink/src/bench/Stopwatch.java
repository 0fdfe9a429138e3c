package bench;

/**
 * Times a job from inside, from the last sink subtask's opening to the last one's closing. That leaves out starting
 * the cluster, deploying the job and shutting down.
 */
final class Stopwatch {
  private static volatile long started;
  private static volatile long stopped;

  private Stopwatch() {}

  static void start() {
    started = System.nanoTime();
  }

  static void stop() {
    stopped = System.nanoTime();
  }

  static double milliseconds() {
    return (stopped - started) / 1e6;
  }
}
