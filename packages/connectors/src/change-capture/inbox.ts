import { formatDuration, OutageError } from '@millrace/core';

const MOST_BYTES = 256 * 1024;
/** Both servers are asked for a sign of life every few seconds. */
const LONGEST_SILENCE_MS = 60_000;

interface Tap {
  pause(): unknown;
  resume(): unknown;
}

/** The messages that have come from a log and have not been taken yet. While it is full, the connection is not read. */
export class Inbox implements AsyncIterable<readonly Buffer[]> {
  private messages: Buffer[] = [];
  private bytes = 0;
  private failure: { readonly error: unknown } | undefined;
  private wake: (() => void) | undefined;
  private readonly tap: Tap;
  private readonly server: string;

  constructor(tap: Tap, server: string) {
    this.tap = tap;
    this.server = server;
  }

  /** It is copied, since the libraries use their buffers again. */
  add(message: Buffer): void {
    this.messages.push(Buffer.from(message));
    if ((this.bytes += message.length) >= MOST_BYTES) this.tap.pause();
    this.wake?.();
  }

  /** The messages that came before are still given. */
  fail(error: unknown): void {
    this.failure ??= { error };
    this.wake?.();
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<readonly Buffer[]> {
    for (;;) {
      if (this.messages.length === 0 && !this.failure) await this.arrival();
      const { messages, bytes } = this;
      if (messages.length === 0) throw this.failure!.error;
      [this.messages, this.bytes] = [[], 0];
      if (bytes >= MOST_BYTES) this.tap.resume();
      yield messages;
    }
  }

  private async arrival(): Promise<void> {
    const silence = `${this.server} has sent nothing for ${formatDuration(LONGEST_SILENCE_MS)}`;
    const timer = setTimeout(() => this.fail(new OutageError(silence)), LONGEST_SILENCE_MS);
    await new Promise<void>((wake) => (this.wake = wake));
    clearTimeout(timer);
    this.wake = undefined;
  }
}
