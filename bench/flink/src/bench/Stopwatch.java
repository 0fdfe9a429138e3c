package bench;

/**
 * Times a job from inside, from the last sink subtask's opening to the last one's closing. That leaves out starting
 * the cluster, deploying the job and shutting down.
 */
final class Stopwatch {
  private static volatile long started;
  private static volatile long stopped;
  private static volatile boolean startsAtFirstRecord;
  private static volatile boolean hasSeenRecord;

  private Stopwatch() {}

  static void start() {
    if (!startsAtFirstRecord) started = System.nanoTime();
  }

  /** For batch jobs, whose sinks may open only when most of the work is done. */
  static void awaitFirstRecord() {
    startsAtFirstRecord = true;
    hasSeenRecord = false;
  }

  static void noteRecord() {
    if (hasSeenRecord) return;
    hasSeenRecord = true;
    started = System.nanoTime();
  }

  static void stop() {
    stopped = System.nanoTime();
  }

  static double milliseconds() {
    return (stopped - started) / 1e6;
  }
}
