import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from '@fastify/websocket';
import type { Outlet } from './outlet.ts';
import type { Rights } from './round.ts';

const ROUND_MS = 200;
const GOING_AWAY = 1001;
const INTERNAL_ERROR = 1011;

/** What one client has been told. A round is what all clients get for a moment. */
export interface Viewing<Round> {
  receive(text: string): void;
  unwatchAll(): void;
  catchUp(round: () => Round): Promise<void>;
}

export interface Programme<Round> {
  viewer(outlet: Outlet, rights: Rights): Viewing<Round>;
  next(last: Round | undefined): Round;
}

interface Member<Round> {
  readonly viewer: Viewing<Round>;
  /** Set while it takes in a round. It misses those that come meanwhile. */
  catchingUp?: Promise<void>;
}

/** All connected clients. One loop serves them, and runs only while there are any. */
export class Audience<Round> {
  readonly #programme: Programme<Round>;
  readonly #members = new Map<WebSocket, Member<Round>>();
  #round: Round | undefined;

  constructor(programme: Programme<Round>) {
    this.#programme = programme;
  }

  add(socket: WebSocket, outlet: Outlet, rights: Rights): void {
    const viewer = this.#programme.viewer(outlet, rights);
    const member = { viewer };
    this.#members.set(socket, member);
    socket.on('close', () => this.#members.delete(socket));
    socket.on('message', (data: Buffer) => {
      viewer.receive(data.toString());
      this.#serve(socket, member);
    });
    if (this.#round) this.#serve(socket, member);
    else void this.#run();
  }

  /** Tells each client how the jobs ended, and then closes its connection. */
  dismiss(): void {
    this.#round = this.#programme.next(this.#round);
    for (const [socket, member] of this.#members) {
      member.viewer.unwatchAll();
      void (async () => {
        await member.catchingUp;
        this.#serve(socket, member);
        await member.catchingUp;
        socket.close(GOING_AWAY, 'The server is shutting down');
      })();
    }
  }

  async #run(): Promise<void> {
    while (this.#members.size > 0) {
      this.#round = this.#programme.next(this.#round);
      const pause = sleep(ROUND_MS, undefined, { ref: false });
      for (const [socket, member] of [...this.#members]) {
        this.#serve(socket, member);
        // Requests get their turn between clients.
        await nextTurn();
      }
      await pause;
    }
    this.#round = undefined;
  }

  #serve(socket: WebSocket, member: Member<Round>): void {
    if (socket.readyState !== socket.OPEN) return;
    const begun = this.#round!;
    member.catchingUp ??= member.viewer
      .catchUp(() => this.#round ?? begun)
      .catch((error: unknown) => {
        console.error(error);
        socket.close(INTERNAL_ERROR, 'The server could not read a job');
      })
      .finally(() => (member.catchingUp = undefined));
  }
}
