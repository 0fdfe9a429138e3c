package differential;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;

/**
 * Takes the paths of scenario files on standard input. Runs each as a job on one cluster, writes Flink's answer beside
 * it, and then prints the path.
 */
public final class Main {
  static final int SLOTS = 4;
  static final Map<String, String> CLUSTER =
      Map.of(
          "rest.bind-address", "localhost",
          "rest.bind-port", "0",
          "taskmanager.memory.network.min", "256m",
          "taskmanager.memory.network.max", "256m");
  static final Map<String, String> JOB =
      Map.of("parallelism.default", "1", "restart-strategy.type", "none", "pipeline.closure-cleaner-level", "NONE");

  private Main() {}

  public static void main(String[] args) throws Exception {
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(Configuration.fromMap(CLUSTER))
                .setNumSlotsPerTaskManager(SLOTS)
                .build());
    cluster.start();
    ExecutorService jobs = Executors.newFixedThreadPool(SLOTS);
    new BufferedReader(new InputStreamReader(System.in))
        .lines()
        .forEach(path -> jobs.execute(() -> answer(cluster, path)));
    Runtime.getRuntime().halt(0);
  }

  private static void answer(MiniCluster cluster, String path) {
    try {
      Json.MAPPER.writeValue(new File(path + ".answer"), run(cluster, path));
      System.out.println(path);
    } catch (Throwable error) {
      error.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
  }

  private static Map<String, Object> run(MiniCluster cluster, String path) throws Exception {
    StreamExecutionEnvironment env = new StreamExecutionEnvironment(Configuration.fromMap(JOB));
    try {
      return Map.of("results", path.endsWith(".sql.json") ? runSql(cluster, path, env) : runScenario(cluster, path, env));
    } catch (Exception | AssertionError error) {
      return Map.of("failure", ExceptionUtils.stringifyException(error));
    }
  }

  private static Object runScenario(MiniCluster cluster, String path, StreamExecutionEnvironment env) throws Exception {
    try (Scenario scenario = new Scenario(path, env)) {
      define(scenario);
      cluster.executeJobBlocking(env.getStreamGraph().getJobGraph());
      return scenario.results();
    }
  }

  private static Object runSql(MiniCluster cluster, String path, StreamExecutionEnvironment env) throws Exception {
    try (SqlQuery query = new SqlQuery(path)) {
      query.define(env);
      cluster.executeJobBlocking(env.getStreamGraph().getJobGraph());
      return query.results();
    }
  }

  private static void define(Scenario scenario) {
    switch (scenario.job.get("type").asText()) {
      case "window" -> Windows.define(scenario);
      case "windows in a row" -> Windows.defineTwoInARow(scenario);
      case "pattern" -> Patterns.define(scenario);
      case "rolling" -> Rolling.define(scenario);
      case "process" -> Processes.define(scenario);
      case "connect" -> Connected.define(scenario);
      case "async" -> Async.define(scenario);
      case "window join" -> Joins.defineWindowJoin(scenario);
      case "coGroup" -> Joins.defineCoGroup(scenario);
      case "interval join" -> Joins.defineIntervalJoin(scenario);
      case "outer interval join" -> SqlJoins.defineOuterIntervalJoin(scenario);
      case "temporal join" -> SqlJoins.defineTemporalJoin(scenario);
      default -> throw Json.unknown(scenario.job);
    }
  }
}
