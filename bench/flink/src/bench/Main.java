package bench;

import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

/** Runs the class named by --job, --runs times in this JVM, and reports in the lines that report.ts reads. */
public final class Main {
  static final Map<String, String> TUNING =
      Map.of(
          "pipeline.object-reuse", "true",
          "pipeline.generic-types", "false",
          "execution.buffer-timeout.enabled", "false",
          "state.backend.type", "hashmap",
          "restart-strategy.type", "none");

  private Main() {}

  public static void main(String[] args) throws Exception {
    ParameterTool parameters = ParameterTool.fromArgs(args);
    Job job = jobNamedIn(parameters);
    for (int run = 0; run < parameters.getInt("runs"); run++) {
      // No run pays for the garbage of the one before.
      if (run > 0) System.gc();
      StreamExecutionEnvironment env =
          StreamExecutionEnvironment.createLocalEnvironment(
              parameters.getInt("subtasks"), Configuration.fromMap(TUNING));
      job.define(env, parameters.mergeWith(ParameterTool.fromMap(Map.of("run", String.valueOf(run)))));
      env.execute();
      System.out.println("{\"milliseconds\":" + Stopwatch.milliseconds() + job.figures() + "}");
    }
    // Waiting for the cluster's threads to wind down would count against Flink's whole-process time.
    Runtime.getRuntime().halt(0);
  }

  static Job jobNamedIn(ParameterTool parameters) throws ReflectiveOperationException {
    return (Job) Class.forName("bench." + parameters.getRequired("job")).getDeclaredConstructor().newInstance();
  }
}
