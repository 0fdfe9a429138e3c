import { OutageError } from '@millrace/core';
import { lostTrack } from '../../change-capture/captured-table.ts';
import { Inbox } from '../../change-capture/inbox.ts';
import { fromLibrary } from '../../database/errors.ts';
import type { Session } from '../../database/session.ts';
import { connectMysql } from '../connect.ts';
import { lacksPrivilege } from './checks.ts';

interface Packet {
  readonly buffer: Buffer;
  readonly offset: number;
  readonly end: number;
  isEOF(): boolean;
  isError(): boolean;
  asError(encoding: string): Error;
}

/** What the library lets a command of one's own do. `execute` is called once with no packet, and then with each. */
interface Commands {
  addCommand(command: { execute(packet: Packet | undefined): boolean; onResult(error: Error): void }): void;
  writePacket(packet: { buffer: Buffer; length(): number; writeHeader(): void }): void;
  _resetSequenceId(): void;
}

interface DumpRequest {
  readonly file: string;
  readonly place: number;
  readonly serverId: number;
}

const BINLOG_DUMP = 0x12;
const HEARTBEAT_NS = 5e9;
const CANNOT_READ_BINLOG = 1236;
/** The server waits as long as it takes for a job that is held back. */
const SETTINGS = `SET net_write_timeout = 31536000, @mariadb_slave_capability = 4,
  @master_binlog_checksum = 'NONE', @source_binlog_checksum = 'NONE',
  @master_heartbeat_period = ${HEARTBEAT_NS}, @source_heartbeat_period = ${HEARTBEAT_NS}`;

/** The events from a place on. The first has no checksum, and the others have their file's. */
export async function dumpBinlog(session: Session, request: DumpRequest, signal: AbortSignal): Promise<Inbox> {
  const { server } = session;
  const [[account]] = await session.query('SELECT current_user()');
  function explain(error: Error & { errno?: number }): Error {
    if (/\bdenied\b/.test(error.message)) return lacksPrivilege(session, account!, 'REPLICATION SLAVE ON *.*');
    if (error.errno !== CANNOT_READ_BINLOG && !/same server_/.test(error.message)) return fromLibrary(server, error);
    const answer = `${server.label} cannot send its binlog from ${request.file}, position ${request.place}: ${error.message}`;
    return /same server_/.test(error.message) ? new OutageError(answer) : lostTrack(answer);
  }

  const connection = await connectMysql(server, signal, { connectTimeout: server.timeout })
    .then(async (opened) => (await opened.promise().query(SETTINGS), opened))
    .catch((error: unknown) => Promise.reject(fromLibrary(server, error)));
  const inbox = new Inbox(connection, server.label);
  const commands = connection as unknown as Commands;
  const fail = (error: Error): void => inbox.fail(explain(error));
  connection.on('error', fail);
  commands.addCommand({
    onResult: fail,
    execute(packet) {
      if (!packet) send(commands, request);
      else if (packet.isError()) fail(packet.asError('utf8'));
      else if (packet.isEOF()) inbox.fail(new OutageError(`${server.label} has ended the stream of its binlog`));
      else inbox.add(packet.buffer.subarray(packet.offset + 1, packet.end));
      return false;
    },
  });
  return inbox;
}

function send(commands: Commands, { file, place, serverId }: DumpRequest): void {
  const buffer = Buffer.concat([Buffer.alloc(15), Buffer.from(file)]);
  buffer.writeUInt32LE(buffer.length - 4);
  buffer[4] = BINLOG_DUMP;
  buffer.writeUInt32LE(place, 5);
  buffer.writeUInt32LE(serverId, 11);
  commands._resetSequenceId();
  commands.writePacket({ buffer, length: () => buffer.length, writeHeader() {} });
}
