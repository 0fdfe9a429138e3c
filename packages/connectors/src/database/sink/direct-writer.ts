import type { SinkContext, SinkWriter } from '@millrace/core';
import { bisect } from '../bisect.ts';
import { RowError } from '../errors.ts';
import { changeBuffer, type WriteSettings } from './change-buffer.ts';
import { deleteKeys, groupsOf, type Step, stepsOf } from './changes.ts';
import type { Destination } from './destination.ts';
import { insertFirst } from './insert-first.ts';

/** Writes each batch in a transaction, and fills the next meanwhile. */
export function directWriter<T>(
  destination: Destination,
  settings: WriteSettings<T>,
  { reject }: Pick<SinkContext, 'reject'>,
): SinkWriter<T, never> {
  const { session, table } = destination;
  const { key } = settings;
  const buffer = changeBuffer(destination, settings, { required: key ?? [], keepsRecords: true });
  const upsert = key && insertFirst(session.server.dialect);
  /** Waits for the batch that is under way. Records can be rejected only during a call, so that is left to it too. */
  let settle = (): Promise<void> => Promise.resolve();

  function run(steps: readonly Step[], cells: Buffer): Promise<void> {
    return upsert ? upsert((asNew) => apply(steps, cells, asNew)) : apply(steps, cells, true);
  }

  function apply(steps: readonly Step[], cells: Buffer, asNew: boolean): Promise<void> {
    return session.transaction(async () => {
      for (const { deletions, rows } of steps) {
        await deleteKeys(
          session,
          table,
          key!,
          deletions.map((deletion) => deletion.key),
        );
        for (const [{ columns }, group] of groupsOf(rows)) {
          const starts = group.map(({ start }) => start);
          await session.use((link) => link.insert({ table, columns, key: asNew ? undefined : key }, { cells, starts }));
        }
      }
    });
  }

  async function send(): Promise<void> {
    const [batch, cells] = buffer.take();
    if (batch.length === 0) return;
    const steps = stepsOf(batch);
    await settle();
    const running = run(steps, cells);
    running.catch(() => {});
    let settling: Promise<void> | undefined;
    settle = () =>
      (settling ??= running.catch((error: unknown) => {
        if (!(error instanceof RowError)) throw error;
        return bisect(
          batch,
          (part) => run(stepsOf(part), cells),
          ({ record }, refusal) => reject(refusal, record),
        );
      }));
  }

  return {
    write: (record) => (buffer.add(record) ? send() : undefined),
    async flush() {
      await send();
      await settle();
    },
    close: session.close,
  };
}
