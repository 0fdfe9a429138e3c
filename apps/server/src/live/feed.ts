import type { ServerMessage } from '@millrace/protocol';
import { Frame } from './frame.ts';

const LEAST_PAUSE_MS = 400;
/** What is costly to read gets at most a fifth of the time. */
const PAUSE_PER_MS = 4;
const LONGEST_PAUSE_MS = 10_000;

/** Reads a path of the API with the rights of one connection. */
export type ReadPath = (path: string) => Promise<{ readonly statusCode: number; readonly body: string }>;

export async function replyAt(path: string, read: ReadPath): Promise<ServerMessage> {
  const { statusCode: status, body } = await read(path);
  return { type: 'reply', path, status, body: JSON.parse(body) };
}

/** Follows one message for all who want it. It reads only when it is itself asked. */
export class Feed {
  readonly #read: () => Promise<ServerMessage | undefined>;
  readonly #leastPauseMs: number;
  #latest: Frame | undefined;
  #dueTime = 0;

  /** If `read` gives nothing, the last message stands. */
  constructor(read: () => Promise<ServerMessage | undefined>, leastPauseMs = LEAST_PAUSE_MS) {
    this.#read = read;
    this.#leastPauseMs = leastPauseMs;
  }

  latest(): Frame | undefined {
    if (performance.now() >= this.#dueTime) this.#renew().catch(console.error);
    return this.#latest;
  }

  async #renew(): Promise<void> {
    const began = performance.now();
    this.#dueTime = Infinity;
    const message = await this.#read();
    const frame = message && new Frame(message);
    if (frame && !this.#latest?.bytesFor(true).equals(frame.bytesFor(true))) this.#latest = frame;
    const now = performance.now();
    this.#dueTime = now + Math.min(LONGEST_PAUSE_MS, Math.max(this.#leastPauseMs, PAUSE_PER_MS * (now - began)));
  }
}
