import type { Session } from '../session.ts';
import type { Table, TableName } from '../table.ts';

const BATCH_BYTES = 2 ** 20;
/** For the rest of a statement. */
const SPARE_BYTES = 1024;

/** What a writer has to know of where its rows go. */
export interface Destination {
  readonly session: Session;
  readonly table: Table;
  /** A batch is sent once it has so many. */
  readonly batchBytes: number;
  /** So that a batch which ends with the largest row still fits in a statement. */
  readonly maxRowBytes: number;
}

export async function openDestination(session: Session, name: TableName): Promise<Destination> {
  const table = await session.describe(name);
  const maxBytes = await session.use((link) => Promise.resolve(link.maxBytes));
  const batchBytes = Math.min(BATCH_BYTES, maxBytes >> 2);
  return { session, table, batchBytes, maxRowBytes: maxBytes - batchBytes - SPARE_BYTES };
}
