import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;

/** An endless job in Java, whose first attempt fails. */
public class Ticks {
  public static void main(String[] args) throws Exception {
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    env.enableCheckpointing(1000).getConfig().setGlobalJobParameters(
        org.apache.flink.util.ParameterTool.fromArgs(new String[] {"--customer", "private-argument"}));
    env.fromSequence(0, Long.MAX_VALUE - 1)
        .map(new Pace()).name("Pace")
        .keyBy(n -> n % 10)
        .reduce(Long::sum).name("Add").setParallelism(2)
        .sinkTo(new DiscardingSink<>()).setParallelism(2);
    env.execute("Java ticks");
  }

  static class Pace extends RichMapFunction<Long, Long> {
    @Override
    public Long map(Long n) throws Exception {
      if (getRuntimeContext().getTaskInfo().getAttemptNumber() == 0) throw new IllegalStateException("private-record");
      Thread.sleep(10);
      return n;
    }
  }
}
