import { identityOf } from '@millrace/files';
import type { LogFile } from './log-file.ts';

const KEPT_BYTES = 4096;

/** How far a file has been read, with enough of its text to find it again after it is renamed, copied or compressed. */
export interface Place {
  /** Of the file in which reading began. */
  readonly id: string;
  readonly length: number;
  /** The first and the last bytes before `length`. */
  readonly head: Uint8Array;
  readonly tail: Uint8Array;
}

export function firstPlace(file: LogFile, start: Buffer): Place {
  const head = start.subarray(0, KEPT_BYTES);
  return { id: identityOf(file.stats()), length: head.length, head, tail: head };
}

/** Takes in a chunk that was read at `position`, as far as it is new. */
export function advance(place: Place, chunk: Buffer, position: number): Place {
  const added = chunk.subarray(Math.max(0, place.length - position));
  if (added.length === 0) return place;
  const head = place.head.length < KEPT_BYTES ? Buffer.concat([place.head, added]).subarray(0, KEPT_BYTES) : place.head;
  const tail = Buffer.concat([place.tail, added.subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES);
  return { id: place.id, length: place.length + added.length, head, tail };
}

export async function holds(file: LogFile, { length, head, tail }: Place): Promise<boolean> {
  return (await file.read(0, head.length)).equals(head) && (await file.read(length - tail.length, length)).equals(tail);
}

/** Whether it is a copy that was made before the log reached this place. */
export async function isEarlierCopy(file: LogFile, { length, head }: Place): Promise<boolean> {
  const start = await file.read(0, head.length);
  return start.equals(head.subarray(0, start.length)) && (await file.read(length - 1, length)).length === 0;
}
