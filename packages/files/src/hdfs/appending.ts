import { hasCode, lost } from '../errors.ts';
import type { Draft, DraftNames, FileWriter, Sealed, SharedMemory } from '../file-system.ts';
import { HeldBytes } from '../remote/held-bytes.ts';
import type { WebHdfs } from './client.ts';

const REQUEST_BYTES = 8 * 2 ** 20;

/** Each request leaves the file closed, and so with all its replicas. */
export function appendingWriter(hdfs: WebHdfs, file: string, memory: SharedMemory = { bytes: 0 }): FileWriter {
  const held = new HeldBytes(memory);
  let isMade = false;

  async function flush(): Promise<void> {
    const body = held.take();
    if (!isMade) await hdfs.retrying(() => hdfs.call('CREATE', file, { query: { overwrite: true }, body }));
    // An append that failed may have taken effect in part, so it is never repeated.
    else if (body.length > 0) await hdfs.call('APPEND', file, { body });
    isMade = true;
  }

  return {
    async write(bytes) {
      held.add(bytes);
      if (held.length >= REQUEST_BYTES || held.isCrowded) await flush();
    },
    finish: flush,
    abandon: () => Promise.resolve(),
  };
}

export function appendingDraft(hdfs: WebHdfs, { hidden, target }: DraftNames, memory: SharedMemory): Draft {
  const writer = appendingWriter(hdfs, hidden, memory);
  let bytes = 0;
  const explain = (error: unknown): never => {
    throw hasCode(error, 'ENOENT') ? lost(`${hidden} was removed`) : error;
  };
  const write = (more: Uint8Array): Promise<void> => ((bytes += more.length), writer.write(more).catch(explain));
  const pause = (): Promise<Sealed> => writer.finish().then(() => ({ hidden, target, bytes }), explain);
  return { write, pause, end: (last) => write(last).then(pause) };
}
