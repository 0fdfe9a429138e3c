import type { Client } from 'pg';
import { Inbox } from '../../change-capture/inbox.ts';
import { fromLibrary } from '../../database/errors.ts';
import type { Server } from '../../database/server.ts';
import { connectPostgres } from '../connect.ts';
import { quote } from '../describe.ts';
import { formatLsn, parseLsn } from './lsn.ts';
import { asksForReply, EPOCH_MS } from './pgoutput.ts';

const STATUS_EVERY_MS = 5000;

/** A connection that streams a slot's changes, and tells the server what it may forget. */
export class Replication {
  private acknowledged = 0n;
  private isStreaming = false;
  private readonly inbox: Inbox;
  private readonly client: Client;
  private readonly server: Server;
  private readonly signal: AbortSignal;

  private constructor(client: Client, server: Server, signal: AbortSignal) {
    this.client = client;
    this.server = server;
    this.signal = signal;
    this.inbox = new Inbox(client.connection.stream, server.label);
  }

  static async open(server: Server, signal: AbortSignal): Promise<Replication> {
    const client = await connected(server, signal, { replication: 'database' });
    const replication = new Replication(client, server, signal);
    await replication.query('SET wal_sender_timeout = 60000; SET statement_timeout = 0');
    return replication;
  }

  /** It goes with this connection. Gives its position. */
  async createTemporarySlot(name: string): Promise<bigint> {
    const [{ lsn }] = await this.query(
      `SELECT lsn FROM pg_create_logical_replication_slot('${name}', 'pgoutput', true)`,
    );
    return parseLsn(lsn);
  }

  /**
   * Only the connection that reads a slot can move it, and checkpoints complete elsewhere: in another thread or process.
   * So they are announced through the server.
   */
  async acknowledgeWhatIsAnnounced(channel: string): Promise<void> {
    const listener = await connected(this.server, this.signal);
    // A server that shuts down waits for its readers, but ends this connection at once.
    listener.on('error', this.fail);
    listener.on('notification', ({ payload }) => this.acknowledge(parseLsn(payload!)));
    const forever = "SELECT set_config(name, '0', false) FROM pg_settings WHERE name = 'idle_session_timeout'";
    await listener.query(`${forever}; LISTEN ${quote(channel)}`).catch(this.fail);
  }

  acknowledge(offset: bigint): void {
    if (offset <= this.acknowledged) return;
    this.acknowledged = offset;
    this.sendStatus(false);
  }

  /** `whenStarted` is called once the slot is this connection's. */
  async *stream(
    slot: string,
    publication: string,
    from: bigint,
    whenStarted: () => Promise<void>,
  ): AsyncGenerator<readonly Buffer[]> {
    const { client, inbox } = this;
    client.connection.on('copyData', ({ chunk }: { chunk: Buffer }) => {
      inbox.add(chunk);
      if (asksForReply(chunk)) this.sendStatus(false);
    });
    const started = new Promise((resolve) => client.connection.once('replicationStart', resolve));
    const options = `proto_version '1', publication_names '${quote(publication).replaceAll("'", "''")}'`;
    const ended = client
      .query(`START_REPLICATION SLOT ${quote(slot)} LOGICAL ${formatLsn(from)} (${options})`)
      .then(() => Promise.reject(new Error('The server has ended the stream')))
      .catch(this.fail);
    await Promise.race([started, ended]);
    await whenStarted();
    this.isStreaming = true;
    // Also while nothing is read, or the server would give up on a job that is held back.
    const timer = setInterval(() => this.sendStatus(true), STATUS_EVERY_MS).unref();
    void ended.then(() => clearInterval(timer));
    yield* inbox;
  }

  /** Ends the stream. */
  readonly fail = (error: unknown): void => {
    this.isStreaming = false;
    this.inbox.fail(fromLibrary(this.server, error));
    this.client.connection.stream.destroy();
  };

  private sendStatus(asksForReply: boolean): void {
    if (!this.isStreaming) return;
    const status = Buffer.alloc(34, 'r');
    // What has been written, flushed and applied.
    for (const at of [1, 9, 17]) status.writeBigUInt64BE(this.acknowledged, at);
    status.writeBigInt64BE(BigInt(Date.now() - EPOCH_MS) * 1000n, 25);
    status[33] = Number(asksForReply);
    (this.client.connection as unknown as { sendCopyFromChunk(chunk: Buffer): void }).sendCopyFromChunk(status);
  }

  private async query(sql: string): Promise<Record<string, string>[]> {
    try {
      return (await this.client.query<Record<string, string>>(sql)).rows;
    } catch (error) {
      throw fromLibrary(this.server, error);
    }
  }
}

function connected(server: Server, signal: AbortSignal, more?: { replication: 'database' }): Promise<Client> {
  return connectPostgres(server, signal, { ...more, connectionTimeoutMillis: server.timeout }).catch((error: unknown) =>
    Promise.reject(fromLibrary(server, error)),
  );
}
