package bench;

import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.util.ParameterTool;

/** In SQL, with a hint, since the planner does not know the sizes. */
class BatchJoin implements Job {
  private static final TypeInformation<Tuple2<Integer, Integer>> PAIR = Types.TUPLE(Types.INT, Types.INT);

  String hint() {
    return "SHUFFLE_HASH";
  }

  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    StreamTableEnvironment tables = StreamTableEnvironment.create(Batch.tuned(env));
    int size = parameters.getInt("size");
    int customers = (size + 19) / 20;
    tables.createTemporaryView("c", env.fromSequence(0, customers - 1).map(id -> customer(id.intValue()), PAIR));
    tables.createTemporaryView("o", env.fromSequence(0, size - 1).map(at -> order(at.intValue(), customers), PAIR));
    Batch.query(tables, "SELECT /*+ " + hint() + "(c) */ c.f1, SUM(o.f1) FROM o JOIN c ON o.f0 = c.f0 GROUP BY c.f1")
        .sinkTo(new ChecksumSink<>(row -> Hash.mix(row.getInt(0), row.getInt(1))));
  }

  private static Tuple2<Integer, Integer> customer(int id) {
    Stopwatch.noteRecord();
    return Tuple2.of(id, Hash.draw(1, id, 1000));
  }

  private static Tuple2<Integer, Integer> order(int index, int customers) {
    Stopwatch.noteRecord();
    return Tuple2.of(Hash.draw(2, index, customers), Hash.draw(3, index, 1000));
  }
}
