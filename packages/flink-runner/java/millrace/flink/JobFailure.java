package millrace.flink;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/** A failure in TypeScript, whose stack is that of the job's own code. */
final class JobFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  JobFailure(String message) {
    super(message);
    setStackTrace(new StackTraceElement[0]);
  }

  static RuntimeException of(Note failed) {
    List<StackTraceElement> frames = new ArrayList<>();
    for (JsonNode frame : failed.get("frames")) {
      String file = frame.get("file").asText();
      frames.add(new StackTraceElement("job", frame.get("name").asText(), file, frame.get("line").asInt()));
    }
    JobFailure failure = new JobFailure(failed.text("message"));
    failure.setStackTrace(frames.toArray(StackTraceElement[]::new));
    return failed.get("isFinal").asBoolean() ? new SuppressRestartsException(failure) : failure;
  }
}
