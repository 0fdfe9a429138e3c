// A slot's frames go to and from its tasks, which give them to Flink's network. Credit bounds both directions.

import type { Exchange, Network, PipeIn, PipeOut, Vertex } from '@millrace/runtime/hosting';
import type { Connection } from '../wire/connection.ts';
import { COORDINATOR, CREDIT, encodePacket, FRAME, HEADER_BYTES, type Packet, WINDOW_BYTES } from '../wire/packets.ts';

const EXCHANGE_AT = 8;
const PRODUCER_AT = 12;
const FRAME_AT = 16;

/** One channel's frames that have arrived. */
class Arrivals implements PipeOut {
  used = 0;
  /** The task's window stands in for it. */
  allowance = 0;
  private readonly bodies: Buffer[] = [];
  private position = FRAME_AT;
  private readonly onTaken: (bytes: number) => void;

  constructor(onTaken: (bytes: number) => void) {
    this.onTaken = onTaken;
  }

  add(body: Buffer): void {
    this.bodies.push(body);
    this.used += body.length - FRAME_AT;
  }

  read(target: Uint8Array, offset: number, wanted: number): number {
    if (this.bodies.length === 0) return 0;
    const [body] = this.bodies;
    const count = body.copy(target, offset, this.position, Math.min(this.position + wanted, body.length));
    this.used -= count;
    if ((this.position += count) < body.length) return count;
    this.position = FRAME_AT;
    this.onTaken(this.bodies.shift()!.length);
    return count;
  }
}

export class FlinkNetwork implements Network {
  private readonly jvm: Connection;
  private readonly slot: number;
  /** By exchange and producer. */
  private readonly arrivals: Arrivals[][] = [];
  /** These three by vertex. */
  private readonly bytesSent: number[] = [];
  private readonly bytesTaken: number[] = [];
  private readonly outlets: PipeIn[][] = [];
  /** By exchange. */
  private readonly exchanges: Exchange[] = [];

  constructor(jvm: Connection, slot: number, wake: () => void) {
    this.jvm = jvm;
    this.slot = slot;
    jvm.onTraffic = (packet) => (this.take(packet), wake());
  }

  pipeTo({ index, producer: { index: vertex }, consumer }: Exchange, subtask: number): PipeIn {
    const { jvm, bytesSent } = this;
    const addressing = [consumer.index, subtask, index, this.slot];
    bytesSent[vertex] = 0;
    const pipe: PipeIn = {
      allowance: WINDOW_BYTES,
      get used() {
        return bytesSent[vertex];
      },
      write(frame) {
        const packet = encodePacket(FRAME, vertex, addressing, frame);
        bytesSent[vertex] += packet.length - HEADER_BYTES;
        jvm.send(packet);
        return frame.length;
      },
    };
    (this.outlets[vertex] ??= []).push(pipe);
    return pipe;
  }

  pipeFrom(exchange: Exchange, producer: number): PipeOut {
    const { index, consumer } = (this.exchanges[exchange.index] = exchange);
    this.bytesTaken[consumer.index] = 0;
    return ((this.arrivals[index] ??= [])[producer] = new Arrivals((bytes) => this.credit(consumer.index, bytes)));
  }

  barrierPassed({ index }: Vertex): void {
    this.jvm.tell(index, { type: 'passed' });
  }

  /** Sends an empty frame down each of a vertex's channels, and gives how many. The coordinator hears of each arrival. */
  probe(vertex: number): number {
    const outlets = this.outlets[vertex] ?? [];
    for (const outlet of outlets) outlet.write(new Uint8Array());
    return outlets.length;
  }

  private take({ kind, address, body }: Packet): void {
    if (kind === CREDIT) return void (this.bytesSent[address] -= body.readInt32BE(0));
    const exchange = body.readInt32BE(EXCHANGE_AT);
    if (body.length > FRAME_AT) return this.arrivals[exchange][body.readInt32BE(PRODUCER_AT)].add(body);
    this.credit(address, body.length);
    this.jvm.tell(COORDINATOR, { type: 'probe-arrived', vertex: this.exchanges[exchange].producer.index });
  }

  private credit(vertex: number, bytes: number): void {
    if ((this.bytesTaken[vertex] += bytes) < WINDOW_BYTES / 4) return;
    this.jvm.send(encodePacket(CREDIT, vertex, [this.bytesTaken[vertex]]));
    this.bytesTaken[vertex] = 0;
  }
}
