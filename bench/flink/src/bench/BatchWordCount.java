package bench;

import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ParameterTool;

/** In SQL, which counts before the exchange. The DataStream API sorts every word. */
final class BatchWordCount implements Job {
  @Override
  public void define(StreamExecutionEnvironment env, ParameterTool parameters) {
    StreamTableEnvironment tables = StreamTableEnvironment.create(Batch.tuned(env));
    FileSource<String> text =
        FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path(parameters.getRequired("input"))).build();
    DataStream<String> words =
        env.fromSource(text, WatermarkStrategy.noWatermarks(), "text").flatMap(BatchWordCount::split, Types.STRING);
    tables.createTemporaryView("words", words);
    Batch.query(tables, "SELECT f0, COUNT(*) FROM words GROUP BY f0")
        .sinkTo(new ChecksumSink<>(row -> Hash.mix(Hash.hashText(row.getString(0).toString()), (int) row.getLong(1))));
  }

  private static void split(String line, Collector<String> out) {
    Stopwatch.noteRecord();
    for (String word : line.split(" ")) out.collect(word);
  }
}
