import { randomUUID } from 'node:crypto';
import { formatDuration, toFailure } from '@millrace/core';
import type { InputOf, SessionState } from '@millrace/sql/host';
import { Refusal } from '../../http/errors.ts';
import type { Cluster } from '../../jobs/cluster.ts';
import { execute } from './execute.ts';
import { Operation } from './operation.ts';

export interface Session {
  readonly handle: string;
  /** Oldest first. */
  readonly operations: Map<string, Operation>;
  readonly idleTimer: NodeJS.Timeout;
  /** Undefined while it is as new. */
  state: SessionState | undefined;
  /** Its statements take effect in the order in which they came. */
  turn: Promise<unknown>;
}

/** The gateway's sessions. They live in memory alone. */
export class Sessions {
  readonly #cluster: Cluster;
  readonly #open = new Map<string, Session>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  async open(settings: Readonly<Record<string, string>>): Promise<Session> {
    const { sql } = this.#cluster;
    const state =
      Object.keys(settings).length > 0 ? (await sql.ask({ task: 'open', input: settings })).session : undefined;
    if (this.#open.size >= sql.limits.sessions)
      throw new Refusal(429, `${sql.limits.sessions} sessions are open already. Close some, or try later`);
    const idleTimer = setTimeout(() => this.close(session), sql.limits.idleMs).unref();
    const session: Session = { handle: randomUUID(), operations: new Map(), idleTimer, state, turn: Promise.resolve() };
    this.#open.set(session.handle, session);
    return session;
  }

  /** Each use keeps it open. */
  require({ sessionHandle }: { sessionHandle: string }): Session {
    const session = this.#open.get(sessionHandle);
    if (!session) {
      const idle = formatDuration(this.#cluster.sql.limits.idleMs);
      throw new Refusal(
        404,
        `Session '${sessionHandle}' does not exist. One ends after ${idle} without a request, or with its server`,
      );
    }
    session.idleTimer.refresh();
    return session;
  }

  requireOperation(params: { sessionHandle: string; operationHandle: string }): Operation {
    const operation = this.require(params).operations.get(params.operationHandle);
    if (!operation) throw new Refusal(404, `Operation '${params.operationHandle}' does not exist`);
    return operation;
  }

  close({ handle, operations, idleTimer }: Session): void {
    this.#open.delete(handle);
    clearTimeout(idleTimer);
    for (const operation of operations.values()) operation.cancel();
  }

  start(session: Session, { script, settings }: InputOf<'statement'>): Operation {
    const { sql } = this.#cluster;
    sql.requireShort(script);
    this.#makeRoom(session);
    const operation = new Operation(sql.limits);
    session.operations.set(operation.handle, operation);
    const { marker, signal } = operation;
    const run = async (): Promise<void> => {
      if (signal.aborted) return;
      operation.status = 'RUNNING';
      const input = { script, settings, marker };
      const { rows, state } = await sql.carryOut(
        { task: 'statement', input, script, session: session.state, signal },
        async ({ output, session: state }) => {
          signal.throwIfAborted();
          if (output.kind === 'query') this.#requireRoomForQuery();
          return { rows: await execute(this.#cluster, output, operation), state };
        },
      );
      session.state = state;
      operation.begin(rows);
    };
    this.#inTurn(session, run).catch((error: unknown) =>
      operation.fail(error instanceof Refusal ? error : new Refusal(409, toFailure(error).message)),
    );
    return operation;
  }

  configure(session: Session, script: string): Promise<void> {
    return this.#inTurn(session, async () => {
      const question = { task: 'statement', input: { script }, script, session: session.state } as const;
      session.state = await this.#cluster.sql.carryOut(question, (answer) => Promise.resolve(answer.session));
    });
  }

  #inTurn(session: Session, work: () => Promise<void>): Promise<void> {
    const done = session.turn.then(work);
    session.turn = done.catch(() => {});
    return done;
  }

  #makeRoom({ operations }: Session): void {
    const most = this.#cluster.sql.limits.operations;
    if (operations.size < most) return;
    const spent = [...operations.values()].find(({ isActive }) => !isActive);
    if (!spent) throw new Refusal(429, `The session has ${most} operations under way. Close some, or try later`);
    operations.delete(spent.handle);
  }

  #requireRoomForQuery(): void {
    const most = this.#cluster.sql.limits.queries;
    const operations = [...this.#open.values()].flatMap((session) => [...session.operations.values()]);
    if (operations.filter(({ isOpenQuery }) => isOpenQuery).length < most) return;
    throw new Refusal(429, `${most} queries are open already. Close some, or try later`);
  }
}
