package millrace.flink;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.flink.util.ExceptionUtils;

/** What a Node process has for one task, in order. Credit bounds it. */
final class Inbox {
  private static final Packet WAKE_UP = Packet.credit(0, 0);

  private final BlockingQueue<Packet> packets = new LinkedBlockingQueue<>();
  private volatile Runnable onArrival = () -> {};
  private volatile Throwable failure;

  void listen(Runnable listener) {
    onArrival = listener;
    listener.run();
  }

  void add(Packet packet) {
    packets.add(packet);
    onArrival.run();
  }

  void fail(Throwable error) {
    if (failure != null) return;
    failure = error;
    add(WAKE_UP);
  }

  int size() {
    return packets.size();
  }

  Packet take() throws Exception {
    Packet packet = failure == null ? packets.take() : null;
    if (failure != null) ExceptionUtils.rethrowException(failure);
    return packet;
  }
}
