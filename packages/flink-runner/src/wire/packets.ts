// What passes between a JVM and its Node process, as in Packet.java. Numbers are big-endian int32.
//
//   packet   the body's length, its kind, its address, the body
//   FRAME    the consumer's vertex and subtask, the exchange, the producer's subtask, and the frame
//   CREDIT   so many bytes of frames have been dealt with
//   NOTE     the length of its JSON, the JSON, and attached bytes
//
// An address is the other party: one of those below, or else for a slot a vertex, and for the coordinator a slot.

export const FRAME = 0;
export const CREDIT = 1;
export const NOTE = 2;

export const JVM = -1;
export const KEEPER = -2;
export const COORDINATOR = -3;

export const HEADER_BYTES = 12;
/** How many bytes of frames may be under way between a subtask and its task, in each direction. */
export const WINDOW_BYTES = 1 << 19;

export interface Packet {
  readonly kind: number;
  readonly address: number;
  readonly body: Buffer;
}

/** A packet whose body is `numbers` and then `parts`. */
export function encodePacket(
  kind: number,
  address: number,
  numbers: readonly number[],
  ...parts: Uint8Array[]
): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 4 * numbers.length);
  const packet = Buffer.allocUnsafe(HEADER_BYTES + length);
  let at = 0;
  for (const number of [length, kind, address, ...numbers]) at = packet.writeInt32BE(number, at);
  for (const part of parts) {
    packet.set(part, at);
    at += part.length;
  }
  return packet;
}

/** Gives the function that takes a stream's chunks. A body may be part of a chunk. */
export function packetReader(onPacket: (packet: Packet) => void): (chunk: Buffer) => void {
  let pieces: Buffer[] = [];
  let gathered = 0;
  let needed = HEADER_BYTES;
  return (chunk) => {
    pieces.push(chunk);
    if ((gathered += chunk.length) < needed) return;
    let rest = pieces.length === 1 ? chunk : Buffer.concat(pieces);
    while (rest.length >= (needed = HEADER_BYTES + (rest.length < HEADER_BYTES ? 0 : rest.readInt32BE(0)))) {
      onPacket({ kind: rest.readInt32BE(4), address: rest.readInt32BE(8), body: rest.subarray(HEADER_BYTES, needed) });
      rest = rest.subarray(needed);
    }
    pieces = rest.length > 0 ? [rest] : [];
    gathered = rest.length;
  };
}
