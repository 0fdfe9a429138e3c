package bench;

import java.io.IOException;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.Value;

/** Serialises itself, which is faster than a POJO's reflection or a tuple's boxing. */
public final class Reading implements Value {
  int sensor;
  long time;
  int value;

  public Reading() {}

  Reading(int sensor, long time, int value) {
    this.sensor = sensor;
    this.time = time;
    this.value = value;
  }

  @Override
  public void write(DataOutputView out) throws IOException {
    out.writeInt(sensor);
    out.writeLong(time);
    out.writeInt(value);
  }

  @Override
  public void read(DataInputView in) throws IOException {
    sensor = in.readInt();
    time = in.readLong();
    value = in.readInt();
  }
}
