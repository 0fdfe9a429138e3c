package bench;

import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.util.ParameterTool;

/** In SQL, whose sorter works on binary rows. */
final class BatchSort implements Job {
  private static final String[] NAMES = IntStream.range(0, 1000).mapToObj(i -> "product-" + i).toArray(String[]::new);
  /** Only the one subtask of the sink uses it. */
  private static int position;

  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    StreamTableEnvironment tables = StreamTableEnvironment.create(Batch.tuned(env));
    tables.createTemporaryView("records", records(env, parameters));
    Batch.query(tables, "SELECT f0, f1, f2 FROM records ORDER BY f1")
        .sinkTo(new ChecksumSink<>(row -> digest(row.getInt(1), row.getString(0).toString(), row.getInt(2))))
        .setParallelism(1);
  }

  /** The id is second, since sortPartition refuses field 0. */
  static DataStream<Tuple3<String, Integer, Integer>> records(
      StreamExecutionEnvironment env, ParameterTool parameters) {
    position = 0;
    return env.fromSequence(0, parameters.getLong("size") - 1)
        .map(index -> record(index.intValue()), Types.TUPLE(Types.STRING, Types.INT, Types.INT));
  }

  private static Tuple3<String, Integer, Integer> record(int index) {
    Stopwatch.noteRecord();
    return Tuple3.of(NAMES[Hash.draw(1, index, NAMES.length)], Hash.mix(0, index), Hash.draw(2, index, 1000));
  }

  static int digest(int id, String name, int amount) {
    return Hash.mix(Hash.mix(position++, id), name.length() + amount);
  }
}
