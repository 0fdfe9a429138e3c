const SAMPLE_SIZE = 8;
const MAX_DEPTH = 4;
const WORD = 8;

/** A quick guess at the memory that a value takes, from a few of the members of each collection. */
export function roughBytes(value: unknown, depth = 0): number {
  if (typeof value === 'string') return 3 * WORD + value.length;
  if (typeof value !== 'object' || value === null || depth > MAX_DEPTH) return WORD;
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return 12 * WORD + value.byteLength;

  const members: Iterable<unknown> = Symbol.iterator in value ? (value as Iterable<unknown>) : Object.values(value);
  const count = Array.isArray(members) ? members.length : ((members as Partial<Set<unknown>>).size ?? 0);
  let sampled = 0;
  let bytes = 0;
  for (const member of members) {
    bytes += roughBytes(member, depth + 1);
    if (++sampled === SAMPLE_SIZE) break;
  }
  return 4 * WORD + (sampled > 0 ? (bytes * count) / sampled : 0);
}

/** The same for a long array, from members spread over all of it. */
export function roughBytesOfAll(values: readonly unknown[]): number {
  // Odd, so that it meets every column of a table whose rows have an even width.
  const step = Math.floor(values.length / (8 * SAMPLE_SIZE)) | 1;
  let bytes = 0;
  for (let at = 0; at < values.length; at += step) bytes += roughBytes(values[at]) * Math.min(step, values.length - at);
  return bytes;
}
