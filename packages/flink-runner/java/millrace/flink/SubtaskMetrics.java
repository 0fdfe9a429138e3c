package millrace.flink;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.metrics.groups.TaskIOMetricGroup;
import org.apache.flink.runtime.metrics.groups.TaskMetricGroup;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/** Shows a subtask's figures as gauges of its operator. */
final class SubtaskMetrics {
  private final MetricGroup group;
  private final TaskIOMetricGroup io;
  private final Map<JsonNode, Number> values = new ConcurrentHashMap<>();

  SubtaskMetrics(MetricGroup operator, TaskMetricGroup task) {
    group = operator.addGroup("millrace");
    io = task.getIOMetricGroup();
  }

  void update(Note metrics) {
    for (JsonNode gauge : metrics.get("gauges")) {
      JsonNode path = gauge.get("path");
      if (values.put(path, gauge.get("value").numberValue()) != null) continue;
      MetricGroup parent = group;
      for (int at = 0; at < path.size() - 1; at++) parent = parent.addGroup(path.get(at).asText());
      parent.gauge(path.get(path.size() - 1).asText(), () -> values.get(path));
    }
    // Flink has counted frames.
    raise(io.getNumRecordsInCounter(), metrics.get("recordsIn").asLong());
    raise(io.getNumRecordsOutCounter(), metrics.get("recordsOut").asLong());
  }

  private static void raise(Counter counter, long total) {
    counter.inc(total - counter.getCount());
  }
}
