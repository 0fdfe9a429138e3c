package millrace.flink;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;

/** Keeps files of dropped records in Flink's storage, hidden until they are committed. Each step can be repeated. */
final class DroppedFiles {
  private static final String HIDDEN = ".";

  private DroppedFiles() {}

  static Note answer(Note request) {
    Note answer = Note.of("answer").with("call", request.get("call"));
    try {
      Path folder = new Path(request.text("folder"));
      switch (request.type()) {
        case "keep-drops" -> keep(folder, new File(request.text("part")));
        case "commit-drops" -> commit(folder, new File(request.text("part")).getName());
        default -> discard(folder);
      }
      return answer;
    } catch (IOException | RuntimeException error) {
      return answer.with("failure", error.toString());
    }
  }

  private static void keep(Path folder, File part) throws IOException {
    folder.getFileSystem().delete(new Path(folder, HIDDEN + part.getName()), false);
    Snapshots.copy(new FileInputStream(part), folder, HIDDEN + part.getName());
  }

  /** An object store renames by copying, and may have been stopped before it deleted. */
  private static void commit(Path folder, String name) throws IOException {
    FileSystem files = folder.getFileSystem();
    Path hidden = new Path(folder, HIDDEN + name);
    if (!files.exists(hidden)) return;
    if (Snapshots.has(folder, name)) files.delete(hidden, false);
    else if (!files.rename(hidden, new Path(folder, name))) throw new IOException(hidden + " cannot be renamed");
  }

  private static void discard(Path folder) throws IOException {
    FileSystem files = folder.getFileSystem();
    if (!files.exists(folder)) return;
    for (FileStatus file : files.listStatus(folder))
      if (file.getPath().getName().startsWith(HIDDEN)) files.delete(file.getPath(), false);
  }
}
