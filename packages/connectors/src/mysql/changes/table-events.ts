import type { LoggedChange, Transaction } from '../../change-capture/capture.ts';
import type { CapturedTable } from '../../change-capture/captured-table.ts';
import type { Session } from '../../database/session.ts';
import type { ServerFacts } from './checks.ts';
import type { EventReader } from './event-reader.ts';
import { layoutOf, type RowLayout } from './row-layout.ts';
import { isSameName } from './statements.ts';
import { readMappedColumns } from './table-map.ts';

const [WRITE_V1, WRITE, PARTIAL_UPDATE, COMPRESSED_WRITE_V1, LAST_COMPRESSED] = [23, 30, 39, 166, 171];

export function isRowsEvent(type: number): boolean {
  const isCompressed = type >= COMPRESSED_WRITE_V1 && type <= LAST_COMPRESSED;
  return (
    isCompressed || type === PARTIAL_UPDATE || [WRITE_V1, WRITE].some((first) => type >= first && type < first + 3)
  );
}

/** Reads the events that describe the table and hold its rows, and passes over those of other tables. */
export class TableEvents {
  /** The server numbers tables as it opens them. */
  private id = -1;
  private definition: Buffer = Buffer.alloc(0);
  private layout!: RowLayout;
  private readonly session: Session;
  private readonly captured: CapturedTable;
  private readonly facts: ServerFacts;

  constructor(session: Session, captured: CapturedTable, facts: ServerFacts) {
    this.session = session;
    this.captured = captured;
    this.facts = facts;
  }

  /** It comes before the rows of each statement. There is a promise only if the definition is a new one. */
  readTableMap(reader: EventReader): Promise<void> | undefined {
    const { schema, name } = this.captured.table;
    const id = reader.unsigned(6);
    reader.skip(2);
    const [database, table] = [0, 1].map(() => reader.text(reader.unsigned(1) + 1).slice(0, -1));
    const isOwn = isSameName(database, schema, this.facts) && isSameName(table, name, this.facts);
    if (isOwn || id === this.id) this.id = isOwn ? id : -1;
    return !isOwn || this.definition.equals(reader.bytes.subarray(reader.at)) ? undefined : this.learn(reader);
  }

  readRows(type: number, reader: EventReader, transaction: Transaction): LoggedChange[] {
    if (reader.unsigned(6) !== this.id) return [];
    if (type === PARTIAL_UPDATE) throw this.loggedWith("binlog_row_value_options = 'PARTIAL_JSON'");
    if (type >= COMPRESSED_WRITE_V1) throw this.loggedWith('log_bin_compress = ON');
    reader.skip(2);
    if (type >= WRITE) reader.skip(reader.unsigned(2) - 2);
    const kind = type - (type >= WRITE ? WRITE : WRITE_V1);
    const [hasBefore, hasAfter] = [kind > 0, kind < 2];
    const { layout } = this;
    reader.packed();
    for (let images = Number(hasBefore) + Number(hasAfter); images > 0; images--) {
      const present = reader.take((layout.width + 7) >> 3);
      for (let at = 0; at < layout.width; at++)
        if (!(present[at >> 3] & (1 << (at & 7)))) throw this.loggedWith("a binlog_row_image other than 'FULL'");
    }
    const changes: LoggedChange[] = [];
    while (reader.hasMore) {
      const before = hasBefore ? layout.readRow(reader) : undefined;
      changes.push({ kind: 'row', before, after: hasAfter ? layout.readRow(reader) : undefined, transaction });
    }
    return changes;
  }

  private async learn(reader: EventReader): Promise<void> {
    const { captured, facts, session } = this;
    this.definition = Buffer.from(reader.bytes.subarray(reader.at));
    const mapped = readMappedColumns(reader, facts.isMariaDb);
    const { columns, schema, name } = captured.table;
    const hasNewColumns = mapped.some((column) => !columns.some(({ name }) => name === column.name));
    const added = hasNewColumns ? await session.server.dialect.describe(session, [schema, name]) : undefined;
    this.layout = layoutOf(mapped, [...columns, ...(added?.columns ?? [])], facts.charsets, captured);
  }

  private loggedWith(setting: string): Error {
    return this.captured.cannotGoOn(`was changed by a session with ${setting}, whose rows cannot be read`);
  }
}
