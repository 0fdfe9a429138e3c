package bench;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.WindowFunction;
import org.apache.flink.streaming.api.windowing.assigners.SlidingEventTimeWindows;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;
import org.apache.flink.types.IntValue;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ParameterTool;

/** A window's sum is a reading whose time is the window's end. */
class SlidingWindows implements Job {
  static final Duration SLIDE = Duration.ofSeconds(2);
  private static final long START = 1_700_000_000_000L;
  private static final int EVENTS_PER_MILLISECOND = 100;
  private static final int DISORDER = 500;

  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    sum(input(env, parameters), SlidingEventTimeWindows.of(Duration.ofSeconds(10), SLIDE))
        .sinkTo(new ChecksumSink<>(sum -> Hash.mix(Hash.mix(sum.sensor, (int) sum.time), sum.value)));
  }

  DataStream<Reading> input(StreamExecutionEnvironment env, ParameterTool parameters) {
    int size = parameters.getInt("size");
    int subtasks = parameters.getInt("subtasks");
    int share = size / subtasks;
    return env.fromSequence(0, size - 1)
        .map(index -> reading(index.intValue(), share, subtasks))
        .assignTimestampsAndWatermarks(
            WatermarkStrategy.<Reading>forBoundedOutOfOrderness(Duration.ofMillis(DISORDER))
                .withTimestampAssigner((reading, previous) -> reading.time));
  }

  static DataStream<Reading> sum(DataStream<Reading> readings, WindowAssigner<Object, TimeWindow> windows) {
    return readings.keyBy(reading -> reading.sensor, Types.INT).window(windows).aggregate(new Sum(), new Finish());
  }

  private static Reading reading(int index, int share, int subtasks) {
    long time = START + (index % share) * subtasks / EVENTS_PER_MILLISECOND - Hash.draw(3, index, DISORDER);
    return new Reading(Hash.draw(1, index, 10_000), time, Hash.draw(2, index, 100));
  }

  /** Adds in place. A reduce would have to allocate, since overlapping windows share their first record. */
  private static final class Sum implements AggregateFunction<Reading, IntValue, Integer> {
    @Override
    public IntValue createAccumulator() {
      return new IntValue();
    }

    @Override
    public IntValue add(Reading reading, IntValue sum) {
      sum.setValue(sum.getValue() + reading.value);
      return sum;
    }

    @Override
    public Integer getResult(IntValue sum) {
      return sum.getValue();
    }

    @Override
    public IntValue merge(IntValue a, IntValue b) {
      return new IntValue(a.getValue() + b.getValue());
    }
  }

  private static final class Finish implements WindowFunction<Integer, Reading, Integer, TimeWindow> {
    @Override
    public void apply(Integer sensor, TimeWindow window, Iterable<Integer> sums, Collector<Reading> out) {
      out.collect(new Reading(sensor, window.getEnd(), sums.iterator().next()));
    }
  }
}
