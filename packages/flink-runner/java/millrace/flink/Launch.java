package millrace.flink;

import java.io.Serializable;
import java.util.Map;

/**
 * How to start the job's Node processes. It travels in the job graph.
 *
 * @param job what the planner has for the others, which Java does not look into
 * @param savepoint a savepoint of millrace's own to start from, or null
 */
record Launch(String node, Map<String, String> environment, byte[] job, String savepoint) implements Serializable {}
