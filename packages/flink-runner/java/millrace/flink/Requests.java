package millrace.flink;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.operators.coordination.CoordinationRequest;
import org.apache.flink.runtime.operators.coordination.CoordinationResponse;
import org.apache.flink.streaming.api.operators.collect.CollectCoordinationResponse;
import org.apache.flink.util.InstantiationUtil;

/** What tasks ask of the coordinator. Its events would not do: Flink holds them back during a checkpoint. */
final class Requests {
  /** Answered with the id of the current attempt. */
  record Join() implements CoordinationRequest {}

  /** Answered with how many pieces have come. */
  record Send(String attempt, int peer, List<Relay.Piece> pieces) implements CoordinationRequest {}

  /** Answered with the pieces after those received, or after a while with none. */
  record Poll(String attempt, int peer, long received) implements CoordinationRequest {}

  private Requests() {}

  /** Flink reads a response without the job's classes, so the answer goes inside one of its own. */
  static CoordinationResponse wrap(Serializable answer) {
    try {
      DataOutputSerializer out = new DataOutputSerializer(64);
      BytePrimitiveArraySerializer.INSTANCE.serialize(InstantiationUtil.serializeObject(answer), out);
      return new CollectCoordinationResponse("", 0, List.of(out.getCopyOfBuffer()));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  static <T> T unwrap(CoordinationResponse response) throws IOException, ClassNotFoundException {
    List<byte[]> results = ((CollectCoordinationResponse) response).getResults(BytePrimitiveArraySerializer.INSTANCE);
    return InstantiationUtil.deserializeObject(results.get(0), Requests.class.getClassLoader());
  }
}
