import { connect, type Socket } from 'node:net';
import type { Note, NoteOf } from './notes.ts';
import { encodePacket, NOTE, type Packet, packetReader } from './packets.ts';

type Listener<Type extends Note['type']> = (note: NoteOf<Type>, attached: Buffer, address: number) => void;

const NOTHING = new Uint8Array();

/** This process's line to its JVM. Notes of a type wait until somebody listens for them. */
export class Connection {
  /** For frames and credit, which come only once a slot has said that it is ready. */
  onTraffic: (packet: Packet) => void = () => {};
  private readonly socket: Socket;
  private readonly listeners = new Map<string, Listener<never>>();
  private unheard: { readonly note: Note; readonly attached: Buffer; readonly address: number }[] = [];

  constructor(path: string) {
    // When the JVM goes, the watchdog ends this process.
    this.socket = connect(path).on('error', () => {});
    this.socket.on(
      'data',
      packetReader((packet) => (packet.kind === NOTE ? this.takeNote(packet) : this.onTraffic(packet))),
    );
  }

  on<Type extends Note['type']>(type: Type, listener: Listener<Type>): void {
    this.listeners.set(type, listener);
    const waiting = this.unheard.filter(({ note }) => note.type === type);
    this.unheard = this.unheard.filter(({ note }) => note.type !== type);
    for (const { note, attached, address } of waiting) listener(note as NoteOf<Type>, attached, address);
  }

  next<Type extends Note['type']>(type: Type): Promise<[note: NoteOf<Type>, attached: Buffer]> {
    return new Promise((resolve) => this.on(type, (note, attached) => resolve([note, attached])));
  }

  tell(address: number, note: Note, attached: Uint8Array = NOTHING): void {
    const json = Buffer.from(JSON.stringify(note));
    this.send(encodePacket(NOTE, address, [json.length], json, attached));
  }

  send(packet: Buffer): void {
    this.socket.write(packet);
  }

  private takeNote({ address, body }: Packet): void {
    const end = 4 + body.readInt32BE(0);
    const note = JSON.parse(body.toString('utf8', 4, end)) as Note;
    const listener = this.listeners.get(note.type);
    if (listener) listener(note as never, body.subarray(end), address);
    else this.unheard.push({ note, attached: body.subarray(end), address });
  }
}
