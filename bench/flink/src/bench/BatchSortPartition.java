package bench;

import org.apache.flink.api.common.operators.Order;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

/** The same sort in the DataStream API. */
final class BatchSortPartition implements Job {
  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    BatchSort.records(Batch.tuned(env), parameters)
        .fullWindowPartition()
        .sortPartition(1, Order.ASCENDING)
        .setParallelism(1)
        .sinkTo(new ChecksumSink<>(record -> BatchSort.digest(record.f1, record.f0, record.f2)))
        .setParallelism(1);
  }
}
