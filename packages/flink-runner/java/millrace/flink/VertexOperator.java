package millrace.flink;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.mailbox.TaskMailbox;
import org.apache.flink.util.OutputTag;

/** Stands in Flink's graph for one subtask in a Node process. Each of its records is a whole frame. */
final class VertexOperator extends AbstractStreamOperator<byte[]> implements OneInputStreamOperator<byte[], byte[]> {
  private static final long serialVersionUID = 1L;

  private final int vertex;
  private final int parallelism;
  private final Launch launch;
  private final Map<Integer, OutputTag<byte[]>> outputs = new HashMap<>();
  private final AtomicBoolean hasMail = new AtomicBoolean();
  private transient Slot slot;
  private transient Inbox inbox;
  private transient SubtaskMetrics figures;
  private int bytesInNode;
  private int uncreditedBytes;
  private boolean isReady;
  private boolean hasPassedBarrier;
  private boolean isFinished;

  VertexOperator(StreamOperatorParameters<byte[]> parameters, int vertex, int parallelism, Launch launch) {
    super(parameters);
    this.vertex = vertex;
    this.parallelism = parallelism;
    this.launch = launch;
  }

  static OutputTag<byte[]> outputTo(int vertex) {
    return new OutputTag<>("to " + vertex, PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO);
  }

  @Override
  public void open() throws Exception {
    int actual = getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks();
    if (actual != parallelism) {
      String fault = "The job was planned for a parallelism of " + parallelism + ", and Flink runs it with " + actual;
      throw new SuppressRestartsException(new JobFailure(fault + ". To rescale it, submit it again from a savepoint"));
    }
    figures = new SubtaskMetrics(getMetricGroup(), getContainingTask().getEnvironment().getMetricGroup());
    slot = Slot.enter(getContainingTask().getEnvironment(), launch);
    inbox = slot.inboxOf(vertex);
    while (!isReady) takeNext();
    // A stopping task waits until it has no mail of a higher priority, and a source never runs out.
    MailboxExecutor mailbox = getContainingTask().getMailboxExecutorFactory().createExecutor(TaskMailbox.MIN_PRIORITY);
    inbox.listen(
        () -> {
          try {
            if (hasMail.compareAndSet(false, true)) mailbox.execute(this::takeArrived, "millrace output");
          } catch (RejectedExecutionException closing) {
            // The task has ended.
          }
        });
  }

  @Override
  public void processElement(StreamRecord<byte[]> frame) throws Exception {
    while (bytesInNode >= Packet.WINDOW_BYTES) takeNext();
    bytesInNode += frame.getValue().length;
    slot.send(new Packet(Packet.FRAME, vertex, frame.getValue()));
  }

  /** Frames carry the job's watermarks. Flink's are only for show. */
  @Override
  public void processWatermark(Watermark watermark) {}

  /** Emits all that comes before the subtask's snapshot, and nothing that comes after it. */
  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) throws Exception {
    slot.send(Note.of("barrier").with("id", checkpointId).to(vertex));
    for (hasPassedBarrier = false; !hasPassedBarrier; ) takeNext();
  }

  @Override
  public void finish() throws Exception {
    while (!isFinished) takeNext();
  }

  @Override
  public void close() throws Exception {
    if (slot != null) slot.leave();
    slot = null;
    super.close();
  }

  private void takeArrived() throws Exception {
    hasMail.set(false);
    for (int count = slot == null ? 0 : inbox.size(); count > 0; count--) takeNext();
  }

  private void takeNext() throws Exception {
    Packet packet = inbox.take();
    switch (packet.kind()) {
      case Packet.FRAME -> emit(packet.body());
      case Packet.CREDIT -> bytesInNode -= packet.credit();
      default -> take(Note.parse(packet.body()));
    }
  }

  private void emit(byte[] frame) {
    OutputTag<byte[]> to = outputs.computeIfAbsent(Packet.consumerVertexOf(frame), VertexOperator::outputTo);
    output.collect(to, new StreamRecord<>(frame));
    if ((uncreditedBytes += frame.length) < Packet.WINDOW_BYTES / 4) return;
    slot.send(Packet.credit(vertex, uncreditedBytes));
    uncreditedBytes = 0;
  }

  private void take(Note note) {
    switch (note.type()) {
      case "ready" -> isReady = true;
      case "passed" -> hasPassedBarrier = true;
      case "finished" -> isReady = isFinished = true;
      case "metrics" -> {
        figures.update(note);
        if (note.get("watermark").isNumber()) output.emitWatermark(new Watermark(note.get("watermark").asLong()));
      }
      default -> throw new IllegalStateException("Unknown note " + note.type());
    }
  }
}
