package millrace.flink;

import java.io.IOException;
import java.util.Base64;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.state.StreamStateHandle;
import org.apache.flink.runtime.state.filesystem.FileStateHandle;
import org.apache.flink.util.InstantiationUtil;

/** Flink's handles of stored files as text, which Node processes keep and pass on. */
final class Locations {
  /** Before the address of a file that Flink did not store. */
  private static final String AT = "at ";

  private Locations() {}

  static String of(StreamStateHandle handle) throws IOException {
    return Base64.getEncoder().encodeToString(InstantiationUtil.serializeObject(handle));
  }

  static StreamStateHandle handleAt(String location) throws IOException, ClassNotFoundException {
    if (location.startsWith(AT)) return new FileStateHandle(new Path(location.substring(AT.length())), 0);
    return InstantiationUtil.deserializeObject(Base64.getDecoder().decode(location), Locations.class.getClassLoader());
  }
}
