import { buffer } from 'node:stream/consumers';
import { StringDecoder } from 'node:string_decoder';
import type { OutputLog } from '../storage/output-log.ts';

/** The most that one message carries, and so the length of the tail that a new subscriber gets. */
const TAIL_BYTES = 128 * 1024;

export type OutputFeed = () => Promise<{ text: string; skippedBytes: number } | undefined>;

/** Each call gives what was written since the last, or only the end of that if it is long. */
export function followOutput(log: OutputLog): OutputFeed {
  const decoder = new StringDecoder();
  let offset = 0;
  return async () => {
    const end = log.size;
    if (offset === end) return undefined;
    const from = Math.max(offset, end - TAIL_BYTES);
    let bytes = await buffer(log.read(from, end));
    if (from > offset) {
      decoder.end();
      bytes = bytes.subarray(resumePoint(bytes));
    }
    const skippedBytes = end - offset - bytes.length;
    offset = end;
    return { text: decoder.write(bytes), skippedBytes };
  };
}

/** The start of the first whole line or, within one long line, of the first whole character. */
function resumePoint(bytes: Buffer): number {
  const lineStart = bytes.subarray(0, -1).indexOf('\n') + 1;
  return lineStart > 0 ? lineStart : bytes.findIndex((byte) => (byte & 0xc0) !== 0x80);
}
