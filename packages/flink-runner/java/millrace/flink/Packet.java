package millrace.flink;

import java.nio.ByteBuffer;

/** What passes between a JVM and its Node process. See src/wire/packets.ts, which says what each field means. */
record Packet(int kind, int address, byte[] body) {
  static final int FRAME = 0;
  static final int CREDIT = 1;
  static final int NOTE = 2;

  static final int JVM = -1;
  static final int KEEPER = -2;
  static final int COORDINATOR = -3;

  static final int HEADER_BYTES = 12;
  static final int WINDOW_BYTES = 1 << 19;

  static Packet credit(int vertex, int bytes) {
    return new Packet(CREDIT, vertex, ByteBuffer.allocate(4).putInt(bytes).array());
  }

  static int consumerVertexOf(byte[] frame) {
    return ByteBuffer.wrap(frame).getInt(0);
  }

  static int consumerSubtaskOf(byte[] frame) {
    return ByteBuffer.wrap(frame).getInt(4);
  }

  int credit() {
    return ByteBuffer.wrap(body).getInt();
  }
}
