package bench;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ParameterTool;

final class WordCount implements Job {
  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    FileSource<String> text =
        FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path(parameters.getRequired("input"))).build();
    countWords(env.fromSource(text, WatermarkStrategy.noWatermarks(), "text"));
  }

  static void countWords(DataStream<String> lines) {
    lines
        .flatMap(new Tokenizer())
        .keyBy(count -> count.f0, Types.STRING)
        .reduce((a, b) -> Tuple2.of(a.f0, a.f1 + b.f1))
        .sinkTo(new ChecksumSink<>(count -> Hash.mix(Hash.hashText(count.f0), count.f1)));
  }

  private static final class Tokenizer implements FlatMapFunction<String, Tuple2<String, Integer>> {
    private final Tuple2<String, Integer> reused = Tuple2.of("", 1);

    @Override
    public void flatMap(String line, Collector<Tuple2<String, Integer>> out) {
      for (String word : line.split(" ")) {
        reused.f0 = word;
        out.collect(reused);
      }
    }
  }
}
