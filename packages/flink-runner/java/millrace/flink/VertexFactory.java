package millrace.flink;

import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.operators.CoordinatedOperatorFactory;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;

class VertexFactory extends AbstractStreamOperatorFactory<byte[]>
    implements OneInputStreamOperatorFactory<byte[], byte[]> {
  private static final long serialVersionUID = 1L;

  /** Flink wants a coordinator to belong to an operator, so the job's belongs to its first vertex. */
  private static final class First extends VertexFactory implements CoordinatedOperatorFactory<byte[]> {
    private static final long serialVersionUID = 1L;

    First(int parallelism, Launch launch) {
      super(0, parallelism, launch);
    }

    @Override
    public <T extends StreamOperator<byte[]>> T createStreamOperator(StreamOperatorParameters<byte[]> parameters) {
      OperatorID id = parameters.getStreamConfig().getOperatorID();
      parameters.getOperatorEventDispatcher().registerEventHandler(id, event -> {});
      return super.createStreamOperator(parameters);
    }

    @Override
    public OperatorCoordinator.Provider getCoordinatorProvider(String name, OperatorID id) {
      return new Coordinator.Factory(id, launch);
    }
  }

  final Launch launch;
  private final int vertex;
  private final int parallelism;

  private VertexFactory(int vertex, int parallelism, Launch launch) {
    this.vertex = vertex;
    this.parallelism = parallelism;
    this.launch = launch;
    setChainingStrategy(ChainingStrategy.NEVER);
  }

  static VertexFactory of(int vertex, int parallelism, Launch launch) {
    return vertex == 0 ? new First(parallelism, launch) : new VertexFactory(vertex, parallelism, launch);
  }

  /** Vertices hold no state of Flink's, so these need not follow their steps through an upgrade. */
  static String uidOf(int vertex) {
    return "millrace vertex " + vertex;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <T extends StreamOperator<byte[]>> T createStreamOperator(StreamOperatorParameters<byte[]> parameters) {
    return (T) new VertexOperator(parameters, vertex, parallelism, launch);
  }

  @Override
  @SuppressWarnings("rawtypes")
  public Class<? extends StreamOperator> getStreamOperatorClass(ClassLoader loader) {
    return VertexOperator.class;
  }
}
