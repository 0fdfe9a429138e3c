package bench;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.ParameterTool;

/** The query of jobs/customer-totals.ts in batch SQL, which also aggregates before the exchange. */
final class FilesInSql implements Job {
  private static final String QUERY =
      """
      SELECT customer, CAST(COUNT(*) AS INT), SUM(quantity), MAX(price)
      FROM orders WHERE paid AND country <> 'US' GROUP BY customer""";

  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    env.configure(Configuration.fromMap(Batch.TUNING));
    StreamTableEnvironment tables = StreamTableEnvironment.create(env);
    OrdersTable.declare(tables, "orders", parameters.getRequired("input"), parameters.getRequired("format"));
    tables.toDataStream(tables.sqlQuery(QUERY)).sinkTo(new ChecksumSink<>(FilesInSql::digest));
  }

  private static int digest(Row row) {
    return CustomerTotals.digest(row.getFieldAs(0), row.getFieldAs(1), row.getFieldAs(2), row.getFieldAs(3));
  }
}
