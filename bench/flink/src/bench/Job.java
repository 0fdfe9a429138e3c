package bench;

import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

/** Flink's side of a workload. It gets the same parameters as its counterpart in jobs/. */
interface Job {
  void define(StreamExecutionEnvironment env, ParameterTool parameters);
}
