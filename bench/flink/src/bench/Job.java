package bench;

import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

/** Flink's side of a workload. It gets the same parameters as its counterpart in jobs/. */
interface Job {
  void define(StreamExecutionEnvironment env, ParameterTool parameters);

  /** Further JSON fields for the report of the run that has just ended, each after a comma. */
  default String figures() {
    return "";
  }
}
