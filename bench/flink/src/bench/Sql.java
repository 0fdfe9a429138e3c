package bench;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamStatementSet;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.ParameterTool;

/** Runs the --script that sql/workloads.ts writes. The first run, which is not timed, makes the checksum. */
final class Sql implements Job {
  private static final Map<String, String> TUNING =
      Map.of(
          "table.local-time-zone", "UTC",
          "table.exec.mini-batch.enabled", "true",
          "table.exec.mini-batch.allow-latency", "2s",
          "table.exec.mini-batch.size", "50000",
          "table.exec.sink.upsert-materialize", "NONE",
          "taskmanager.memory.managed.size", "1g");

  public static final class CountChar extends ScalarFunction {
    public long eval(String text, String character) {
      long count = 0;
      for (int at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
      return count;
    }
  }

  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    env.configure(Configuration.fromMap(TUNING));
    StreamTableEnvironment tables = StreamTableEnvironment.create(env);
    tables.createTemporarySystemFunction("count_char", CountChar.class);
    JsonNode script = read(parameters.getRequired("script"));
    for (JsonNode statement : script.get("statements")) tables.executeSql(statement.asText());
    Table result = tables.sqlQuery(script.path("onFlink").asText(script.get("query").asText()));

    if (parameters.getInt("run") == 0) {
      tables.toChangelogStream(result).sinkTo(new ChecksumSink<>(Sql::digest, Sql::weight));
      return;
    }
    StreamStatementSet inserts = tables.createStatementSet();
    if (script.has("into")) {
      String output = parameters.getRequired("folder") + "/flink-" + parameters.getInt("run");
      tables.executeSql("CREATE TEMPORARY TABLE written " + script.get("into").asText().replace("${OUTPUT}", output));
      inserts.addInsert("written", result);
    }
    inserts.addInsert(TableDescriptor.forConnector(TimedBlackHole.NAME).build(), result).attachAsDataStream();
  }

  private static JsonNode read(String file) {
    try {
      return new ObjectMapper().readTree(new File(file));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  private static int weight(Row row) {
    return row.getKind() == RowKind.INSERT || row.getKind() == RowKind.UPDATE_AFTER ? 1 : -1;
  }

  /** The same as in jobs/sql-check.ts. */
  private static int digest(Row row) {
    int hash = 0;
    for (int i = 0; i < row.getArity(); i++) hash = Hash.mix(hash, digestOf(row.getField(i)));
    return hash;
  }

  private static int digestOf(Object value) {
    if (value instanceof String text) return Hash.hashText(text);
    if (value instanceof BigDecimal decimal) return decimal.unscaledValue().intValue();
    if (value instanceof LocalDateTime time) return (int) time.toInstant(ZoneOffset.UTC).toEpochMilli();
    if (value instanceof Instant instant) return (int) instant.toEpochMilli();
    if (value instanceof Long whole) return whole.intValue();
    return value instanceof Number number ? (int) Math.round(100 * number.doubleValue()) : -1;
  }
}
