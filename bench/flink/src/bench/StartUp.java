package bench;

import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ParameterTool;

final class StartUp implements Job {
  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    WordCount.countWords(env.fromData("to", "be", "or", "not", "to", "be", "that", "is", "the", "question"));
  }
}
