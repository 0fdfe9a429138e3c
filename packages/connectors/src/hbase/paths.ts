// The server gives a meaning to slashes, commas and `*` in a key, even when they are percent-encoded, and cannot take
// bytes that are no text. So keys and columns go into URLs only as Base64.

import { type Bytes, toBase64 } from './bytes.ts';

/** HBase's own limit is 32,767 for a key together with its table's name and a region's id. */
export const MAX_KEY_BYTES = 32_000;
/** Proxies take 8 KiB, and the server itself 64. */
const LIST_LENGTH = 7000;

export function toUrlPart(bytes: Bytes): string {
  return toBase64(bytes, 'base64url');
}

export function deletePaths(key: Bytes, columns: Iterable<Bytes>, timestamp: number): string[] {
  const part = toUrlPart(key);
  // Base64 can spell `regions` or `multiget`, which are other resources unless a letter is percent-encoded.
  const row = `%${part.charCodeAt(0).toString(16)}${part.slice(1)}`;
  const lists = inLists(Array.from(columns, toUrlPart), ({ length }) => length + 1);
  return lists.map((list) => `/${row}/${list.join()}/${timestamp}?e=b64`);
}

/** Divides items into lists that fit a URL. One that is too long by itself gets a list of its own. */
export function inLists<T>(items: readonly T[], lengthOf: (item: T) => number): T[][] {
  const lists: T[][] = [];
  let room = 0;
  for (const item of items) {
    const length = lengthOf(item);
    if (length > room) room = (lists.push([]), LIST_LENGTH);
    lists.at(-1)!.push(item);
    room -= length;
  }
  return lists;
}
