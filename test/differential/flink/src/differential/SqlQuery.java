package differential;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;

/** A file with `settings`, `statements` and a `query`. Its results are the columns' types, and then each change. */
final class SqlQuery implements AutoCloseable {
  private static final Map<String, List<Object>> RESULTS = new ConcurrentHashMap<>();
  private static final DateTimeFormatter TIMESTAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS");

  private final String path;

  SqlQuery(String path) {
    this.path = path;
    RESULTS.put(path, new ArrayList<>());
  }

  void define(StreamExecutionEnvironment env) throws IOException {
    JsonNode script = Json.MAPPER.readTree(new File(path));
    StreamTableEnvironment tables = StreamTableEnvironment.create(env);
    script.get("settings").fields().forEachRemaining(e -> tables.getConfig().set(e.getKey(), e.getValue().asText()));
    script.get("statements").forEach(statement -> tables.executeSql(statement.asText()));
    Table table = tables.sqlQuery(script.get("query").asText());
    results().add(table.getResolvedSchema().getColumnDataTypes().stream().map(Object::toString).toList());
    String key = path;
    tables
        .toChangelogStream(table)
        .map(row -> RESULTS.get(key).add(List.of(row.getKind().shortString(), plain(row))))
        .sinkTo(new DiscardingSink<>());
  }

  List<Object> results() {
    return RESULTS.get(path);
  }

  @Override
  public void close() {
    RESULTS.remove(path);
  }

  /** As sql.ts shows a value. */
  private static Object plain(Object value) {
    if (value == null || value instanceof Boolean || value instanceof Double) return value;
    if (value instanceof Float number) return number.doubleValue();
    if (value instanceof BigDecimal number) return number.toPlainString();
    if (value instanceof byte[] bytes) return HexFormat.of().formatHex(bytes);
    if (value instanceof LocalDateTime time) return TIMESTAMP.format(time);
    if (value instanceof Instant time) return TIMESTAMP.format(time.atOffset(ZoneOffset.UTC));
    if (value instanceof LocalTime time) return String.valueOf(time.toNanoOfDay() / 1_000_000);
    if (value instanceof Duration interval) return String.valueOf(interval.toMillis());
    if (value instanceof Period interval) return String.valueOf(interval.toTotalMonths());
    if (value instanceof Row row) return IntStream.range(0, row.getArity()).mapToObj(i -> plain(row.getField(i))).toList();
    if (value instanceof Map<?, ?> map) {
      return Map.of("entries", map.entrySet().stream().map(e -> plain(Row.of(e.getKey(), e.getValue()))).toList());
    }
    if (!value.getClass().isArray()) return value.toString();
    return IntStream.range(0, Array.getLength(value)).mapToObj(i -> plain(Array.get(value, i))).toList();
  }
}
