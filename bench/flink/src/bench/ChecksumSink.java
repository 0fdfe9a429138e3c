package bench;

import java.io.Serializable;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** Counts records and adds up their digests; each subtask prints its totals when it closes. */
final class ChecksumSink<T> implements Sink<T> {
  interface Digest<T> extends Serializable {
    int of(T record);
  }

  private final Digest<T> digest;

  ChecksumSink(Digest<T> digest) {
    this.digest = digest;
  }

  @Override
  public SinkWriter<T> createWriter(WriterInitContext context) {
    Stopwatch.start();
    return new SinkWriter<>() {
      private long records;
      private int checksum;

      @Override
      public void write(T record, Context context) {
        records++;
        checksum += digest.of(record);
      }

      @Override
      public void flush(boolean endOfInput) {}

      @Override
      public void close() {
        Stopwatch.stop();
        System.out.println("{\"records\":" + records + ",\"checksum\":" + checksum + "}");
      }
    };
  }
}
