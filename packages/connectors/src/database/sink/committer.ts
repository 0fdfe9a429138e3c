import type { Sink, SinkOwner } from '@millrace/core';
import type { Server } from '../server.ts';
import { Session } from '../session.ts';
import type { TableName } from '../table.ts';
import { insertFirst } from './insert-first.ts';
import { aheadOfJob, type Ledger, takeOver } from './ledger.ts';
import { publish, type Publishing } from './publish.ts';
import { LEAST_CHUNKS, publishSideBySide } from './side-by-side.ts';
import { ownQuery, requireOwnTable, type Staged } from './staging.ts';

export interface StagingSettings {
  readonly table: TableName;
  readonly schema: string | undefined;
  readonly isUpsert: boolean;
  readonly setsAside: boolean;
}

/** What a writer sends to learn where it stages. */
export interface Joining {
  readonly owner: string;
  readonly isRestored: boolean;
}

export type Joined = Pick<Staged, 'schema' | 'attempt'>;

type Committer = Required<
  Pick<Sink<unknown, Staged>, 'commit' | 'commitTogether' | 'recall' | 'receive' | 'discardUncommitted' | 'close'>
>;

/** The coordinator's side of staging. What it holds is of one attempt. */
export function committer(server: Server, settings: StagingSettings): Committer {
  let sessions: [Session, Session] | undefined;
  let opened: (Omit<Publishing, 'warn'> & { schema: string }) | undefined;
  let restored: Staged[] = [];
  let closing = new AbortController();
  /** Until it has failed once, also in an earlier attempt, which that may have ended. */
  let goesSideBySide = true;
  /** By owner, since one sink may end several streams. */
  const ledgers = new Map<string, Ledger>();
  const published = new Map<string, number>();

  async function open(): Promise<NonNullable<typeof opened>> {
    if (opened) return opened;
    const [session, reader] = (sessions ??= [new Session(server), new Session(server)]);
    const { setsAside } = settings;
    const table = await session.describe(settings.table);
    const schema = settings.schema ?? table.schema;
    await requireOwnTable(session, schema, 'millrace_sinks');
    await requireOwnTable(session, schema, 'millrace_staged');
    if (setsAside) await requireOwnTable(session, schema, 'millrace_refused');
    const upsert = settings.isUpsert ? insertFirst(server.dialect) : undefined;
    return (opened = { session, reader, table, upsert, setsAside, schema });
  }

  const writerOf = ({ owner, attempt, subtask }: Staged): string => `${owner} ${attempt} ${subtask}`;
  const newChunksOf = (staged: Staged): number => staged.chunks - (published.get(writerOf(staged)) ?? 0);

  async function commit(staged: Staged, { warn }: Pick<SinkOwner, 'warn'>): Promise<void> {
    if (newChunksOf(staged) <= 0) return;
    await publish({ ...(await open()), warn }, staged);
    published.set(writerOf(staged), staged.chunks);
  }

  return {
    commit,
    async commitTogether(due) {
      // With little to commit, or nothing, the database is not even asked.
      if (due.filter((staged) => newChunksOf(staged) >= LEAST_CHUNKS).length < 2) return;
      goesSideBySide &&= await publishSideBySide(await open(), due, closing.signal);
    },
    recall: (staged) => void restored.push(staged),
    async discardUncommitted({ owner, warn }) {
      const { session, schema, table } = await open();
      const ledger = ledgers.get(owner);
      session.refresh();
      if (ledger) {
        // The attempt has ended. What a copy that has taken over has staged must stay.
        const sql = 'DELETE FROM millrace_staged WHERE owner_id = ? AND attempt <= ?';
        return void (await session.transaction(() => ownQuery(session, schema, sql, [owner, `${ledger.attempt}`])));
      }
      const own = restored.filter((staged) => staged.owner === owner);
      // A server that does not wait for its disk may have lost the last commit, and so have the chunks again.
      for (const staged of own) await commit(staged, { warn });
      ledgers.set(owner, await takeOver(session, { schema, owner }, own, table.quoted));
    },
    receive(message): Joined {
      const { owner, isRestored } = message as Joining;
      const { attempt, committedAttempt } = ledgers.get(owner)!;
      if (!isRestored && committedAttempt > 0) throw aheadOfJob(opened!.table.quoted);
      return { schema: opened!.schema, attempt };
    },
    close() {
      for (const session of sessions ?? []) session.close();
      closing.abort();
      [sessions, opened, restored] = [undefined, undefined, []];
      closing = new AbortController();
      ledgers.clear();
      published.clear();
    },
  };
}
