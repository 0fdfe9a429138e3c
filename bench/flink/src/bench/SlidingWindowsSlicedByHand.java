package bench;

import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.windowing.assigners.TumblingEventTimeWindows;
import org.apache.flink.util.ParameterTool;

/** Flink updates every window that a record falls in. Summing each slide first brings that down to one update. */
final class SlidingWindowsSlicedByHand extends SlidingWindows {
  @Override
  DataStream<Reading> input(StreamExecutionEnvironment env, ParameterTool parameters) {
    return sum(super.input(env, parameters), TumblingEventTimeWindows.of(SLIDE));
  }
}
