import { BATCH_SIZE } from '../../batch-size.ts';
import type { Parameter } from '../dialect.ts';
import type { Session } from '../session.ts';
import type { Column, DatabaseRow } from '../table.ts';

/** The rest waits in the socket. Rows that were made long before the job takes them would keep the collector busy. */
const READ_AHEAD_BYTES = 32 * 2 ** 10;

/** A statement's rows in batches, as they arrive. Nothing else may use the session until the last has come. */
export async function* streamRows(
  session: Session,
  sql: string,
  parameters: readonly Parameter[],
  columns: readonly Column[],
): AsyncGenerator<DatabaseRow[]> {
  let rows: DatabaseRow[] = [];
  let bytes = 0;
  let isDone = false;
  let failure: Error | undefined;
  let wake: (() => void) | undefined;

  await session.use((link) => {
    const reading = link.read(sql, parameters, columns, (row, size) => {
      if (rows.push(row) === 1) wake?.();
      if (bytes <= READ_AHEAD_BYTES && (bytes += size) > READ_AHEAD_BYTES) link.pause();
    });
    void reading
      .catch((error: Error) => (failure = error))
      .then(() => {
        isDone = true;
        link.resume();
        wake?.();
      });
    return Promise.resolve();
  });
  // Each wait is a call of its own, so the timeout is for the server's silence, and not for the job's slowness.
  const take = (): Promise<DatabaseRow[]> =>
    session.use(async (link) => {
      link.resume();
      if (rows.length === 0 && !isDone) await new Promise<void>((resolve) => (wake = resolve));
      if (failure) throw failure;
      const taken = rows;
      rows = [];
      bytes = 0;
      return taken;
    });
  for (let taken = await take(); taken.length > 0; taken = await take())
    for (let at = 0; at < taken.length; at += BATCH_SIZE) yield taken.slice(at, at + BATCH_SIZE);
}
