package millrace.flink;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamSource;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** Flink's graph for a plan: the keeper, and an operator for each vertex. Node has addressed each frame already. */
final class Graph {
  private static final TypeInformation<byte[]> FRAMES = PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO;
  /** Flink refuses a savepoint if this has changed. It does not count the job's key groups. */
  private static final int MAX_PARALLELISM = 1 << 15;

  private record Addressee() implements KeySelector<byte[], Integer>, ResultTypeQueryable<Integer> {
    @Override
    public Integer getKey(byte[] frame) {
      return Packet.consumerSubtaskOf(frame);
    }

    @Override
    public TypeInformation<Integer> getProducedType() {
      return Types.INT;
    }
  }

  private Graph() {}

  static StreamGraph of(StreamExecutionEnvironment env, JsonNode vertices, Launch launch) {
    DataStream<byte[]> keeper =
        new DataStreamSource<>(env, FRAMES, new Keeper(launch.savepoint()), false, "Checkpoints")
            .uid("millrace keeper")
            .setMaxParallelism(1);
    List<SingleOutputStreamOperator<byte[]>> operators = new ArrayList<>();
    for (JsonNode vertex : vertices) {
      int index = operators.size();
      int parallelism = vertex.get("parallelism").asInt();
      DataStream<byte[]> input = null;
      for (JsonNode producer : vertex.get("producers")) {
        DataStream<byte[]> frames =
            operators
                .get(producer.asInt())
                .getSideOutput(VertexOperator.outputTo(index))
                .partitionCustom((subtask, count) -> subtask, new Addressee());
        input = input == null ? frames : input.union(frames);
      }
      SingleOutputStreamOperator<byte[]> operator =
          (input == null ? keeper.broadcast() : input)
              .transform(vertex.get("name").asText(), FRAMES, VertexFactory.of(index, parallelism, launch))
              .uid(VertexFactory.uidOf(index))
              .setParallelism(parallelism)
              .setMaxParallelism(MAX_PARALLELISM);
      // Subtasks with the same index share a Node process.
      operator.getTransformation().setCoLocationGroupKey("millrace");
      operators.add(operator);
    }
    return env.getStreamGraph();
  }
}
