package millrace.flink;

import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * One end of an ordered line between a task and the JobManager, over Flink's RPC. That limits the size of a call and
 * may time out, so messages go in numbered pieces, which can be sent twice.
 */
final class Relay {
  record Piece(long number, byte[] bytes, boolean endsMessage) implements Serializable {}

  private static final int PIECE_BYTES = 1 << 20;

  private final Consumer<byte[]> onMessage;
  private final Deque<Piece> unconfirmed = new ArrayDeque<>();
  private ByteArrayOutputStream arriving = new ByteArrayOutputStream();
  private CompletableFuture<Void> news = new CompletableFuture<>();
  private long sentCount;
  private long receivedCount;

  Relay(Consumer<byte[]> onMessage) {
    this.onMessage = onMessage;
  }

  void send(byte[] message) {
    CompletableFuture<Void> awaited;
    synchronized (this) {
      for (int at = 0; at < message.length; at += PIECE_BYTES) {
        int end = Math.min(at + PIECE_BYTES, message.length);
        unconfirmed.add(new Piece(sentCount++, Arrays.copyOfRange(message, at, end), end == message.length));
      }
      awaited = news;
      news = new CompletableFuture<>();
    }
    awaited.complete(null);
  }

  /** The other end has so many pieces. Completes when there are more for it. */
  synchronized CompletableFuture<Void> confirm(long count) {
    while (!unconfirmed.isEmpty() && unconfirmed.peek().number() < count) unconfirmed.remove();
    return unconfirmed.isEmpty() ? (news = new CompletableFuture<>()) : CompletableFuture.completedFuture(null);
  }

  synchronized ArrayList<Piece> nextPieces() {
    ArrayList<Piece> pieces = new ArrayList<>();
    int bytes = 0;
    for (Piece piece : unconfirmed) {
      pieces.add(piece);
      if ((bytes += piece.bytes().length) >= PIECE_BYTES) break;
    }
    return pieces;
  }

  /** For one thread. Gives how many pieces have come in all. */
  long receive(List<Piece> pieces) {
    for (Piece piece : pieces) {
      if (piece.number() != receivedCount) continue;
      receivedCount++;
      arriving.writeBytes(piece.bytes());
      if (!piece.endsMessage()) continue;
      onMessage.accept(arriving.toByteArray());
      arriving = new ByteArrayOutputStream();
    }
    return receivedCount;
  }
}
