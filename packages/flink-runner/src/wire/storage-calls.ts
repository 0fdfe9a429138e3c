import type { Connection } from './connection.ts';
import type { DropsRequest, FileRequest, NoteOf } from './notes.ts';
import { JVM } from './packets.ts';

type Answer = [note: NoteOf<'answer'>, bytes: Buffer];

export type AskStorage = (request: FileRequest | DropsRequest, bytes?: Uint8Array) => Promise<Answer>;

/** Gives the process's one function for having its JVM work on Flink's storage. */
export function storageCalls(jvm: Connection): AskStorage {
  const waiting = new Map<number, (answer: Answer) => void>();
  let callCount = 0;
  jvm.on('answer', (note, bytes) => {
    waiting.get(note.call)!([note, bytes]);
    waiting.delete(note.call);
  });
  return async (request, bytes) => {
    const call = ++callCount;
    jvm.tell(JVM, { ...request, call }, bytes);
    const answer = await new Promise<Answer>((resolve) => waiting.set(call, resolve));
    if (answer[0].failure !== undefined) throw new Error(`Flink's checkpoint storage failed: ${answer[0].failure}`);
    return answer;
  };
}
