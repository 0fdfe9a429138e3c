package millrace.flink;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.runtime.state.CheckpointStateOutputStream;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.CheckpointedStateScope;
import org.apache.flink.runtime.state.IncrementalKeyedStateHandle.HandleAndLocalPath;
import org.apache.flink.runtime.state.IncrementalRemoteKeyedStateHandle;
import org.apache.flink.runtime.state.KeyGroupRange;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.PlaceholderStreamStateHandle;
import org.apache.flink.runtime.state.StreamStateHandle;
import org.apache.flink.runtime.state.filesystem.FileStateHandle;
import org.apache.flink.runtime.state.filesystem.FsCheckpointStorageLocation;
import org.apache.flink.runtime.state.filesystem.RelativeFileStateHandle;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/**
 * A manifest and its files as one of Flink's incremental snapshots, so that Flink knows which checkpoints share a file
 * and deletes it with the last. A savepoint is laid out so that it is one of millrace's own as well.
 */
final class Snapshots {
  private static final String SAVEPOINT_MANIFEST = "savepoint.json";
  /** Appears in a snapshot's folder once the output that it has prepared is committed. */
  private static final String COMMITTED = "committed";

  private static final UUID BACKEND = new UUID(0, 0);
  private static final KeyGroupRange WHOLE = new KeyGroupRange(0, 0);

  private Snapshots() {}

  /** Null if checkpoints are in the JobManager's memory. */
  static Path folderOf(CheckpointStreamFactory streams) {
    return streams instanceof FsCheckpointStorageLocation location ? location.getCheckpointDirectory() : null;
  }

  static Path folderOf(IncrementalRemoteKeyedStateHandle snapshot) {
    for (HandleAndLocalPath file : snapshot.getPrivateState())
      if (file.getLocalPath().equals(COMMITTED)) return ((FileStateHandle) file.getHandle()).getFilePath().getParent();
    return null;
  }

  static void markCommitted(Path folder) throws IOException {
    if (!has(folder, COMMITTED)) copy(InputStream.nullInputStream(), folder, COMMITTED);
  }

  static Note describe(IncrementalRemoteKeyedStateHandle snapshot) throws IOException {
    Map<String, String> locations = new HashMap<>();
    for (List<HandleAndLocalPath> files : List.of(snapshot.getSharedState(), snapshot.getPrivateState()))
      for (HandleAndLocalPath file : files) locations.put(file.getLocalPath(), Locations.of(file.getHandle()));
    Path folder = folderOf(snapshot);
    Note restored = Note.of("restored").with("isCommitted", folder != null && has(folder, COMMITTED));
    try (InputStream in = snapshot.getMetaDataStateHandle().openInputStream()) {
      return restored.with("locations", locations).attaching(in.readAllBytes());
    }
  }

  static boolean hasManifest(Path folder) throws IOException {
    return has(folder, SAVEPOINT_MANIFEST);
  }

  static boolean has(Path folder, String name) throws IOException {
    return folder.getFileSystem().exists(new Path(folder, name));
  }

  static byte[] manifestIn(Path folder) throws IOException {
    try (InputStream in = folder.getFileSystem().open(new Path(folder, SAVEPOINT_MANIFEST))) {
      return in.readAllBytes();
    }
  }

  static KeyedStateHandle checkpoint(long id, Note manifest, CheckpointStreamFactory streams) throws Exception {
    List<HandleAndLocalPath> shared = new ArrayList<>();
    long newBytes = manifest.bytes().length;
    for (JsonNode file : manifest.get("files")) {
      StreamStateHandle handle = Locations.handleAt(file.get("location").asText());
      if (file.get("isNew").asBoolean()) newBytes += handle.getStateSize();
      // Flink deletes the files of a checkpoint that fails, and these are an earlier one's too.
      else handle = new PlaceholderStreamStateHandle(handle.getStreamStateHandleID(), handle.getStateSize(), false);
      shared.add(HandleAndLocalPath.of(handle, file.get("name").asText()));
    }
    try (CheckpointStateOutputStream out = streams.createCheckpointStateOutputStream(CheckpointedStateScope.EXCLUSIVE)) {
      out.write(manifest.bytes());
      return new IncrementalRemoteKeyedStateHandle(
          BACKEND, WHOLE, id, shared, markerIn(folderOf(streams)), out.closeAndGetHandle(), newBytes);
    }
  }

  static KeyedStateHandle savepoint(long id, Note manifest, Path folder) throws Exception {
    List<HandleAndLocalPath> copies = markerIn(folder);
    for (JsonNode file : manifest.get("files")) {
      String name = file.get("name").asText();
      InputStream in = Locations.handleAt(file.get("location").asText()).openInputStream();
      copies.add(HandleAndLocalPath.of(copy(in, folder, name), name));
    }
    StreamStateHandle stored = copy(new ByteArrayInputStream(manifest.bytes()), folder, SAVEPOINT_MANIFEST);
    return new IncrementalRemoteKeyedStateHandle(BACKEND, WHOLE, id, new ArrayList<>(), copies, stored);
  }

  /** Flink is given its handle in advance, so that it deletes the file with the rest. */
  private static List<HandleAndLocalPath> markerIn(Path folder) {
    if (folder == null) return new ArrayList<>();
    StreamStateHandle marker = new RelativeFileStateHandle(new Path(folder, COMMITTED), COMMITTED, 0);
    return new ArrayList<>(List.of(HandleAndLocalPath.of(marker, COMMITTED)));
  }

  /** The handle is relative, so that the savepoint can be moved. */
  static StreamStateHandle copy(InputStream in, Path folder, String name) throws IOException {
    Path path = new Path(folder, name);
    try (in;
        FSDataOutputStream out = path.getFileSystem().create(path, FileSystem.WriteMode.NO_OVERWRITE)) {
      long bytes = in.transferTo(out);
      out.sync();
      return new RelativeFileStateHandle(path, name, bytes);
    }
  }
}
