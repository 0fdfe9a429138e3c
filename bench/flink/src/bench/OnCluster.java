package bench;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

/** Runs the class named by --job on the cluster at --port, which has these classes already. */
public final class OnCluster {
  private OnCluster() {}

  public static void main(String[] args) throws Exception {
    ParameterTool parameters = ParameterTool.fromArgs(args);
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.createRemoteEnvironment(
            "127.0.0.1", parameters.getInt("port"), Configuration.fromMap(Main.TUNING));
    env.setParallelism(parameters.getInt("subtasks"));
    Main.jobNamedIn(parameters).define(env, parameters);
    env.execute();
  }
}
