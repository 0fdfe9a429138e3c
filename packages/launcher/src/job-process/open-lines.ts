import { openSync, writeSync } from 'node:fs';
import { outputNames } from '../messages.ts';

/** Keeps a file up with whether each standard stream is in the middle of a line, for the launcher to read after a kill. */
export function trackOpenLines(path: string): void {
  let file: number | undefined;
  for (const [index, name] of outputNames.entries()) {
    const mark = (isOpen: boolean): void => {
      try {
        writeSync((file ??= openSync(path, 'w')), isOpen ? '\x01' : '\x00', index);
      } catch {
        // A full disk must not stop the job's output.
      }
    };
    const stream = process[name];
    const write = stream._write.bind(stream);
    stream._writev = undefined;
    stream._write = (chunk: string | Buffer, encoding, done) => {
      if (chunk.length === 0) return write(chunk, encoding, done);
      // A kill may cut a write short anywhere.
      mark(true);
      write(chunk, encoding, (error) => {
        if (chunk.at(-1) === (typeof chunk === 'string' ? '\n' : 0x0a)) mark(false);
        done(error);
      });
    };
  }
}
