package millrace.flink;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.runtime.execution.Environment;

/** The Node process that subtask `index` of every vertex shares, as they share a thread on one machine. */
final class Slot {
  private static final Duration CLOSING_PATIENCE = Duration.ofSeconds(5);
  /** By attempt and index. */
  private static final Map<String, Slot> OPEN = new HashMap<>();

  private final String key;
  private final NodeProcess node;
  private final Uplink uplink;
  private final StateFiles files;
  private final Map<Integer, Inbox> inboxes = new ConcurrentHashMap<>();
  private volatile Throwable failure;
  private int users;

  private Slot(String key, Environment task, String attempt, int index, Launch launch) {
    this.key = key;
    node = new NodeProcess("slot " + index);
    node.send(Note.of("serve").with("slot", index).attaching(launch.job()).to(Packet.JVM));
    files = new StateFiles(task.getCheckpointStorageAccess(), answer -> node.send(answer.to(Packet.JVM)));
    uplink =
        new Uplink(task, attempt, index, body -> node.send(new Packet(Packet.NOTE, Packet.COORDINATOR, body)), this::fail);
    node.start(launch, Path.of(task.getIOManager().getSpillingDirectoriesPaths()[0]), this::take, this::fail);
  }

  static Slot enter(Environment task, Launch launch) throws Exception {
    String attempt = Uplink.join(task);
    int index = task.getTaskInfo().getIndexOfThisSubtask();
    synchronized (OPEN) {
      Slot slot = OPEN.computeIfAbsent(attempt + " " + index, key -> new Slot(key, task, attempt, index, launch));
      slot.users++;
      return slot;
    }
  }

  /** Packets may come for a vertex before its task has started. */
  Inbox inboxOf(int vertex) {
    Inbox inbox = inboxes.computeIfAbsent(vertex, key -> new Inbox());
    if (failure != null) inbox.fail(failure);
    return inbox;
  }

  void send(Packet packet) {
    node.send(packet);
  }

  void leave() {
    synchronized (OPEN) {
      if (--users > 0) return;
      OPEN.remove(key);
    }
    node.stop(CLOSING_PATIENCE);
    uplink.close();
    files.close();
  }

  private void take(Packet packet) {
    switch (packet.address()) {
      case Packet.COORDINATOR -> uplink.send(packet.body());
      case Packet.JVM -> {
        Note note = Note.parse(packet.body());
        if (note.type().equals("done")) node.noteDone();
        else if (note.type().equals("failed")) fail(JobFailure.of(note));
        else files.carryOut(note);
      }
      default -> inboxOf(packet.address()).add(packet);
    }
  }

  private void fail(Throwable error) {
    failure = error;
    inboxes.values().forEach(inbox -> inbox.fail(error));
  }
}
