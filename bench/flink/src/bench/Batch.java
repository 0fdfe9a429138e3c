package bench;

import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.data.RowData;

/** What the jobs in batch mode share. */
final class Batch {
  static final Map<String, String> TUNING =
      Map.of(
          "execution.runtime-mode", "BATCH",
          // Nothing goes by way of the disk, and sinks open with the sources.
          "execution.batch-shuffle-mode", "ALL_EXCHANGES_PIPELINED",
          "jobmanager.scheduler", "Default",
          "taskmanager.memory.managed.size", "2g",
          "table.optimizer.agg-phase-strategy", "TWO_PHASE",
          "table.exec.operator-fusion-codegen.enabled", "true");

  private Batch() {}

  static StreamExecutionEnvironment tuned(StreamExecutionEnvironment env) {
    env.configure(Configuration.fromMap(TUNING));
    Stopwatch.awaitFirstRecord();
    return env;
  }

  /** In Flink's own form, so that nothing is converted. */
  static DataStream<RowData> query(StreamTableEnvironment tables, String sql) {
    Table result = tables.sqlQuery(sql);
    return tables.toDataStream(result, result.getResolvedSchema().toPhysicalRowDataType().bridgedTo(RowData.class));
  }
}
