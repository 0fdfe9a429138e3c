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
  /** -1 for a record that takes an earlier one back. */
  private final Digest<T> weight;

  ChecksumSink(Digest<T> digest) {
    this(digest, record -> 1);
  }

  ChecksumSink(Digest<T> digest, Digest<T> weight) {
    this.digest = digest;
    this.weight = weight;
  }

  @Override
  public SinkWriter<T> createWriter(WriterInitContext context) {
    Stopwatch.start();
    return new SinkWriter<>() {
      private long records;
      private int checksum;

      @Override
      public void write(T record, Context context) {
        int times = weight.of(record);
        records += times;
        checksum += times * digest.of(record);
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
