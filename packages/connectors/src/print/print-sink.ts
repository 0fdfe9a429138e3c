import { toJsonLine, type Sink, type SinkWriter } from '@millrace/core';

const BUFFERED_CHARACTERS = 64 * 1024;

/** Writes strings as they are and anything else as JSON, a line each. */
export function printSink<T = unknown>(output: NodeJS.WritableStream = process.stdout): Sink<T> {
  return { name: 'print', borrowsRecords: true, open: () => openPrinter(output) };
}

function openPrinter(output: NodeJS.WritableStream): SinkWriter<unknown> {
  // Only whole lines are written, so that the lines of subtasks never mix.
  let lines = '';
  let unfinishedWrite: Promise<void> | undefined;

  function flush(): Promise<void> | undefined {
    if (lines === '') return unfinishedWrite;
    const text = lines;
    lines = '';
    const write = new Promise<void>((resolve, reject) => {
      output.write(text, (error) => (error ? reject(error) : resolve()));
    }).then(() => {
      if (unfinishedWrite === write) unfinishedWrite = undefined;
    });
    unfinishedWrite = write;
    return write;
  }

  return {
    write(record) {
      lines += `${typeof record === 'string' ? record : toJsonLine(record)}\n`;
      return lines.length < BUFFERED_CHARACTERS ? undefined : flush();
    },
    flush,
    close() {
      // Lines are left only after a failure or a cancellation, and neither should wait for a stalled reader.
      if (lines !== '') output.write(lines);
      lines = '';
    },
  };
}
