package millrace.flink;

import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.FileUtils;
import org.apache.flink.util.IOUtils;

/**
 * A Node child, in a folder of its own. It starts in the background, and no call but the closing ones blocks. It
 * cannot outlive the JVM: it kills itself when its standard input closes.
 */
final class NodeProcess {
  /** A socket's path may have about a hundred bytes, which YARN's temporary folders exceed. */
  private static final Path SOCKETS = Path.of("/tmp");

  private static final long EXIT_PATIENCE_S = 10;

  private final String name;
  private final BlockingQueue<Packet> outgoing = new LinkedBlockingQueue<>();
  private final CompletableFuture<Void> done = new CompletableFuture<>();
  private final CompletableFuture<Void> gone = new CompletableFuture<>();
  private Process process;
  private volatile boolean isKilled;

  NodeProcess(String name) {
    this.name = name;
  }

  void start(Launch launch, Path parent, Consumer<Packet> onPacket, Consumer<Throwable> onFailure) {
    Threads.start(
        name,
        () -> {
          Path folder = Files.createTempDirectory(parent, "millrace-");
          try {
            Payload.unpack(folder);
            run(launch, folder, onPacket);
          } finally {
            FileUtils.deleteDirectoryQuietly(folder.toFile());
          }
        },
        error -> {
          done.complete(null);
          gone.complete(null);
          if (!isKilled) onFailure.accept(error);
        });
  }

  void send(Packet packet) {
    outgoing.add(packet);
  }

  /** It has said that it has nothing left to close. */
  void noteDone() {
    done.complete(null);
  }

  void stop(Duration patience) {
    send(Note.of("stop").to(Packet.JVM));
    // Unlike `get`, `join` goes on when a cancelled task is interrupted.
    done.completeOnTimeout(null, patience.toMillis(), TimeUnit.MILLISECONDS).join();
    kill();
  }

  void kill() {
    synchronized (this) {
      isKilled = true;
      if (process == null) return;
      destroy();
    }
    gone.completeOnTimeout(null, EXIT_PATIENCE_S, TimeUnit.SECONDS).join();
  }

  /** It ends only by throwing. */
  private void run(Launch launch, Path folder, Consumer<Packet> onPacket) throws Exception {
    File socketFolder = Files.createTempDirectory(SOCKETS, "millrace-").toFile();
    Path address = socketFolder.toPath().resolve("socket");
    NodeOutput output = null;
    try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      server.bind(UnixDomainSocketAddress.of(address));
      output = new NodeOutput(name, spawn(launch, folder, address));
      process.onExit().thenRun(() -> IOUtils.closeQuietly(server));
      try (SocketChannel socket = server.accept()) {
        FileUtils.deleteDirectoryQuietly(socketFolder);
        converse(new PacketChannel(socket), onPacket);
      }
    } catch (IOException error) {
      if (output == null) throw error;
      if (!process.waitFor(EXIT_PATIENCE_S, TimeUnit.SECONDS)) throw error;
      throw new JobFailure(
          "The Node process of " + name + " ended with exit code " + process.exitValue() + output.finish());
    } finally {
      if (process != null) destroy();
      if (output != null) output.finish();
      FileUtils.deleteDirectoryQuietly(socketFolder);
    }
  }

  private synchronized Process spawn(Launch launch, Path folder, Path address) throws IOException {
    if (isKilled) throw new IOException("It is no longer needed");
    String script = folder.resolve(Payload.HOST_SCRIPT).toString();
    ProcessBuilder builder = new ProcessBuilder(launch.node(), "--enable-source-maps", script, address.toString());
    launch.environment().forEach(builder.environment()::putIfAbsent);
    try {
      return process = builder.start();
    } catch (IOException error) {
      String advice = "Every machine of the cluster needs Node 20.19 or later, on the PATH or named by millrace.node. ";
      throw new SuppressRestartsException(new JobFailure(advice + error.getMessage()));
    }
  }

  private void converse(PacketChannel channel, Consumer<Packet> onPacket) throws IOException {
    // If writing fails, so does reading.
    Thread writer = Threads.start(name + " writer", () -> write(channel), error -> {});
    try {
      while (true) onPacket.accept(channel.read());
    } finally {
      writer.interrupt();
    }
  }

  private void write(PacketChannel channel) throws IOException, InterruptedException {
    while (true) {
      channel.write(outgoing.take());
      if (outgoing.isEmpty()) channel.flush();
    }
  }

  /** By its handle, since `Process.destroy` would drop output that has not been read. */
  private void destroy() {
    List<ProcessHandle> children = process.isAlive() ? process.descendants().toList() : List.of();
    process.toHandle().destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }
}
