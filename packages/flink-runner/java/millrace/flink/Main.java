package millrace.flink;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.core.fs.Path;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.type.TypeReference;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** Has Node evaluate the job as far as its plan, and gives that to Flink. */
public final class Main {
  private static final ConfigOption<String> NODE = ConfigOptions.key("millrace.node").stringType().defaultValue("node");
  private static final String METADATA = "_metadata";
  private static final TypeReference<Map<String, String>> TEXTS = new TypeReference<>() {};

  private Main() {}

  public static void main(String[] args) throws Exception {
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    ReadableConfig cluster = env.getConfiguration();
    JsonNode settings = Note.JSON.readTree(Payload.settings());
    String flinksChoice = cluster.get(StateRecoveryOptions.SAVEPOINT_PATH);
    String savepoint = flinksChoice != null ? flinksChoice : settings.path("savepoint").textValue();
    Path folder = savepoint == null ? null : folderOf(savepoint);

    Note request =
        Note.of("plan")
            .with("settings", settings)
            .with("args", args)
            .with("parallelism", env.getParallelism())
            .with("checkpointDir", cluster.get(CheckpointingOptions.CHECKPOINTS_DIRECTORY))
            .with(
                "checkpointInterval",
                cluster.getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL).map(Duration::toMillis).orElse(null));
    if (folder != null && Snapshots.hasManifest(folder)) request = request.attaching(Snapshots.manifestIn(folder));
    Note plan = plan(cluster.get(NODE), request);

    Configuration configuration = Configuration.fromMap(Note.JSON.convertValue(plan.get("configuration"), TEXTS));
    boolean isFlinks = folder != null && isFlinks(folder);
    if (isFlinks) configuration.set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint);
    env.configure(configuration);

    Map<String, String> environment = Note.JSON.convertValue(plan.get("environment"), TEXTS);
    String ownSavepoint = folder == null || isFlinks ? null : folder.toString();
    Launch launch = new Launch(cluster.get(NODE), environment, plan.bytes(), ownSavepoint);
    StreamGraph graph = Graph.of(env, plan.get("vertices"), launch);
    graph.setJobName(plan.text("name"));
    env.execute(graph);
  }

  private static Path folderOf(String savepoint) throws IOException {
    Path path = new Path(savepoint);
    Path folder = path.getName().equals(METADATA) ? path.getParent() : path;
    if (isFlinks(folder) || Snapshots.hasManifest(folder)) return folder;
    throw new JobFailure(
        "The cluster finds no savepoint at " + savepoint + ". It must lie where all its machines can read it");
  }

  private static boolean isFlinks(Path folder) throws IOException {
    return Snapshots.has(folder, METADATA);
  }

  private static Note plan(String node, Note request) throws Exception {
    CompletableFuture<Note> answer = new CompletableFuture<>();
    NodeProcess planner = new NodeProcess("the planner");
    planner.send(request.to(Packet.JVM));
    planner.start(
        new Launch(node, Map.of(), null, null),
        java.nio.file.Path.of(System.getProperty("java.io.tmpdir")),
        packet -> answer.complete(Note.parse(packet.body())),
        answer::completeExceptionally);
    try {
      Note note = answer.get();
      if (note.type().equals("failed")) throw JobFailure.of(note);
      return note;
    } catch (ExecutionException error) {
      throw error.getCause() instanceof Exception cause ? cause : error;
    } finally {
      planner.kill();
    }
  }
}
