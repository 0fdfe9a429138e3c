import { UsageError } from '@millrace/core';
import { type Column, columnOf, type Table } from '../database/table.ts';

/** What a log tells of a column. */
export type LoggedColumn = Pick<Column, 'name' | 'type' | 'declared'>;

export interface Selection {
  /** With the key's. By default all, also those that are added later. */
  readonly columns?: readonly string[];
  /** True if it makes no difference to the job when an INT becomes a BIGINT. */
  readonly mayWiden?: boolean;
}

const START_ANEW = 'Start the job anew, without its checkpoints and into an emptied target, to copy the table again';

/** The table as it was when the capture began, against which later definitions are checked. */
export class CapturedTable {
  readonly table: Table;
  /** Those that must stay as they are. */
  readonly columns: readonly Column[];
  readonly isLogged: (column: Column) => boolean;
  private readonly wantsAll: boolean;
  private readonly mayWiden: boolean;

  constructor(
    table: Table,
    { columns, mayWiden = false }: Selection,
    isLogged: (column: Column) => boolean = () => true,
  ) {
    if (table.key.length === 0)
      throw new UsageError(`The table ${table.quoted} needs a primary key for its changes to be captured`);
    const named = [...(columns?.map((name) => columnOf(table, name)) ?? table.columns.filter(isLogged)), ...table.key];
    const absent = named.find((column) => !isLogged(column));
    if (absent) throw new UsageError(`The column ${absent.name} of ${table.quoted} is generated, and not in the log`);
    this.table = table;
    this.columns = table.columns.filter(({ name }) => named.some((column) => column.name === name));
    this.isLogged = isLogged;
    this.wantsAll = !columns;
    this.mayWiden = mayWiden;
  }

  /** Which of the columns that the table has now are read. Rows that were given before must still be right. */
  select<Current extends LoggedColumn>(current: readonly Current[]): Current[] {
    for (const column of this.columns) {
      const now = current.find(({ name }) => name === column.name);
      if (!now) throw this.cannotGoOn(`has lost its column ${column.name}, which was dropped or renamed`);
      if (this.formOf(now) !== this.formOf(column))
        throw this.cannotGoOn(`had its column ${column.name} changed from ${column.declared} to ${now.declared}`);
    }
    return current.filter(({ name }) => this.wantsAll || this.columns.some((column) => column.name === name));
  }

  requireSameKey({ key }: Table): void {
    const [now, before] = [key, this.table.key].map((columns) => JSON.stringify(columns.map(({ name }) => name)));
    if (now !== before) throw this.cannotGoOn('had its primary key changed');
  }

  /** `fault` goes on from "The table". */
  cannotGoOn(fault: string): UsageError {
    return lostTrack(`The table ${this.table.quoted} ${fault}`);
  }

  /** A change of this may have rewritten the values, which no log shows. */
  private formOf({ type, declared }: LoggedColumn): string {
    const kind = JSON.stringify(type).replace('json', 'text');
    const scale = type.kind === 'decimal' ? (/,(-?\d+)\)/.exec(declared)?.[1] ?? '') : '';
    return (this.mayWiden ? kind.replace('bigint', 'integer') : kind) + scale;
  }
}

export function lostTrack(cause: string): UsageError {
  return new UsageError(`${cause}. ${START_ANEW}`);
}
