const OURS =
  /millrace\.flink\.JobFailure: ([^]*?)(?=\n\s*(?:\.\.\. \d+ more|Caused by: |End of exception)|\n\tat (?!job\.)|$)/g;

/** From the text of a Java exception: the job's own failure with its TypeScript stack, or else the root cause. */
export function describeException(trace: string): string {
  const ours = [...trace.matchAll(OURS)].at(-1)?.[1];
  if (ours !== undefined) return ours.replaceAll(/^\tat job\.(.*?)\(/gm, '    at $1 (').trimEnd();
  return [...trace.matchAll(/^Caused by: (.*)$/gm)].at(-1)?.[1] ?? trace.split('\n', 1)[0];
}
