package millrace.flink;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** A message in JSON, with bytes attached. src/wire/notes.ts lists them all. */
record Note(ObjectNode json, byte[] bytes) {
  static final ObjectMapper JSON = new ObjectMapper();

  static Note of(String type) {
    return new Note(JSON.createObjectNode().put("type", type), new byte[0]);
  }

  static Note parse(byte[] body) {
    int length = ByteBuffer.wrap(body).getInt();
    try {
      return new Note(
          (ObjectNode) JSON.readTree(body, 4, length), Arrays.copyOfRange(body, 4 + length, body.length));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  Note with(String field, Object value) {
    json.set(field, JSON.valueToTree(value));
    return this;
  }

  Note attaching(byte[] attached) {
    return new Note(json, attached);
  }

  String type() {
    return text("type");
  }

  JsonNode get(String field) {
    return json.path(field);
  }

  /** Null if it is absent. */
  String text(String field) {
    return get(field).textValue();
  }

  byte[] encode() {
    byte[] text = json.toString().getBytes(StandardCharsets.UTF_8);
    return ByteBuffer.allocate(4 + text.length + bytes.length).putInt(text.length).put(text).put(bytes).array();
  }

  Packet to(int address) {
    return new Packet(Packet.NOTE, address, encode());
  }
}
