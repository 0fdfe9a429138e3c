package bench;

import bench.MillionKeys.Account;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.functions.ReduceFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

/** MillionKeys, with checkpoints in every second run. */
final class Checkpoints implements Job {
  private static final Set<Long> COMPLETED = ConcurrentHashMap.newKeySet();
  private int runs;

  private static final class Add implements ReduceFunction<Account>, CheckpointListener {
    @Override
    public Account reduce(Account a, Account b) {
      return MillionKeys.add(a, b);
    }

    @Override
    public void notifyCheckpointComplete(long id) {
      COMPLETED.add(id);
    }
  }

  static Configuration eachSecond(ParameterTool parameters) {
    return Configuration.fromMap(
        Map.of(
            "execution.checkpointing.interval", "1 s",
            "execution.checkpointing.storage", "filesystem",
            "execution.checkpointing.write-buffer-size", "262144",
            "execution.checkpointing.dir", Path.of(parameters.getRequired("folder")).toUri().toString()));
  }

  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    COMPLETED.clear();
    if (runs++ % 2 == 1) env.configure(eachSecond(parameters));
    MillionKeys.runningTotals(env.fromSequence(0, parameters.getLong("size") - 1), new Add())
        .sinkTo(new ChecksumSink<>(MillionKeys::digest));
  }

  @Override
  public String figures() {
    return ",\"checkpoints\":" + COMPLETED.size();
  }
}
