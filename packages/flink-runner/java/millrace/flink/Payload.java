package millrace.flink;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** What the jar has besides these classes: the job's settings, and an archive of the job with the engine. */
final class Payload {
  static final String HOST_SCRIPT = "engine/flink-host.js";

  private Payload() {}

  static byte[] settings() throws IOException {
    try (InputStream in = Payload.class.getResourceAsStream("/millrace/settings.json")) {
      return in.readAllBytes();
    }
  }

  static void unpack(Path folder) throws IOException {
    InputStream archive = Payload.class.getResourceAsStream("/millrace/payload.zip");
    try (ZipInputStream zip = new ZipInputStream(new BufferedInputStream(archive, 1 << 16))) {
      for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
        Path file = folder.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
      }
    }
  }
}
