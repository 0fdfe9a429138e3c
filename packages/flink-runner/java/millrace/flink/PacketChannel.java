package millrace.flink;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** Packets over a socket, for one thread that reads and one that writes. */
final class PacketChannel {
  private static final int BUFFER_BYTES = 1 << 18;

  private final SocketChannel socket;
  private final ByteBuffer in = ByteBuffer.allocate(BUFFER_BYTES).flip();
  private final ByteBuffer out = ByteBuffer.allocate(BUFFER_BYTES);

  PacketChannel(SocketChannel socket) {
    this.socket = socket;
  }

  Packet read() throws IOException {
    while (in.remaining() < Packet.HEADER_BYTES) fill();
    byte[] body = new byte[in.getInt()];
    Packet packet = new Packet(in.getInt(), in.getInt(), body);
    for (int at = 0, count; at < body.length; at += count) {
      if (!in.hasRemaining()) fill();
      count = Math.min(in.remaining(), body.length - at);
      in.get(body, at, count);
    }
    return packet;
  }

  void write(Packet packet) throws IOException {
    byte[] body = packet.body();
    if (out.remaining() < Packet.HEADER_BYTES) flush();
    out.putInt(body.length).putInt(packet.kind()).putInt(packet.address());
    for (int at = 0, count; at < body.length; at += count) {
      if (!out.hasRemaining()) flush();
      count = Math.min(out.remaining(), body.length - at);
      out.put(body, at, count);
    }
  }

  void flush() throws IOException {
    for (out.flip(); out.hasRemaining(); ) socket.write(out);
    out.clear();
  }

  private void fill() throws IOException {
    if (socket.read(in.compact()) < 0) throw new EOFException();
    in.flip();
  }
}
