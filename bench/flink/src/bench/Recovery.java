package bench;

import java.util.concurrent.locks.LockSupport;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

/** Submits MillionKeys, at a steady rate, to the cluster at --port, and waits for its end. */
public final class Recovery {
  private static final class Pace implements MapFunction<Long, Long> {
    private static final int RECORDS_BETWEEN_PAUSES = 1000;
    private final double nanosPerRecord;
    private long started;
    private long records;

    Pace(double perSecond) {
      nanosPerRecord = 1e9 / perSecond;
    }

    @Override
    public Long map(Long number) {
      if (records == 0) started = System.nanoTime();
      if (++records % RECORDS_BETWEEN_PAUSES == 0) {
        LockSupport.parkNanos(started + (long) (records * nanosPerRecord) - System.nanoTime());
      }
      return number;
    }
  }

  private Recovery() {}

  @SuppressWarnings("deprecation")
  public static void main(String[] args) throws Exception {
    ParameterTool parameters = ParameterTool.fromArgs(args);
    Configuration settings = Configuration.fromMap(Main.TUNING);
    settings.addAll(Checkpoints.eachSecond(parameters));
    settings.setString("restart-strategy.type", "fixed-delay");
    settings.setString("restart-strategy.fixed-delay.attempts", "1000");
    settings.setString("restart-strategy.fixed-delay.delay", "0 ms");
    // Without it, Flink reads a local checkpoint file unbuffered, and the restore takes many times as long.
    settings.setString("execution.checkpointing.snapshot-compression", "true");
    // The first record after a restart must not wait for its buffer to fill.
    settings.setString("execution.buffer-timeout.enabled", "true");
    settings.setString("execution.buffer-timeout.interval", "5 ms");
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.createRemoteEnvironment("127.0.0.1", parameters.getInt("port"), settings);
    env.setParallelism(parameters.getInt("subtasks"));
    Pace pace = new Pace(parameters.getDouble("rate") / env.getParallelism());
    MillionKeys.runningTotals(env.fromSequence(0, parameters.getLong("size") - 1).map(pace), MillionKeys::add)
        .addSink(new RecoverySink());
    env.execute();
  }
}
