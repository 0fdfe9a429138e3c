import type { DroppedRecords, RowFormat, SqlResults } from '@millrace/protocol';
import type { Column, Heading } from '@millrace/sql/host';
import type { ChangeLine } from './changes.ts';

/** What every page of one statement's results says. */
export interface Description extends Heading {
  readonly resultKind?: 'SUCCESS';
  readonly isQueryResult?: boolean;
  readonly jobID?: string;
  readonly isUpdating?: boolean;
  readonly isBounded?: boolean;
  readonly isText?: boolean;
  readonly dropped?: DroppedRecords;
}

/** Results that are known at once. */
export interface Rows {
  readonly description: Description;
  readonly lines: readonly ChangeLine[];
}

export type Page = { readonly type: 'NOT_READY' } | ({ readonly type: 'PAYLOAD' | 'EOS' } & Rows);

const STRING = { type: 'VARCHAR', nullable: true, length: 2 ** 31 - 1 };

export function textHeading(...names: string[]): Heading {
  const columns = names.map((name): Column => ({ name, logicalType: STRING, comment: null }));
  return { columns, types: names.map(() => 'STRING') };
}

export function rowsOf(description: Description, rows: readonly (readonly (string | boolean | null)[])[]): Rows {
  const lines = rows.map((cells) => {
    const texts = cells.map((cell) => (typeof cell === 'boolean' ? String(cell).toUpperCase() : cell));
    return `INSERT\t${JSON.stringify(cells)}\t${JSON.stringify(texts)}`;
  });
  return { description, lines };
}

export const OK = rowsOf({ ...textHeading('result'), resultKind: 'SUCCESS' }, [['OK']]);

/** The JSON of a `SqlResults`. */
export function pageText(page: Page, rowFormat: RowFormat, nextResultUri: string): string {
  if (page.type === 'NOT_READY') return JSON.stringify({ resultType: page.type, nextResultUri } satisfies SqlResults);
  const { columns, types, jobID, isQueryResult = false, resultKind = 'SUCCESS_WITH_CONTENT' } = page.description;
  const { isUpdating = false, isBounded = true, isText = false, dropped } = page.description;
  const empty: SqlResults = {
    ...{ resultType: page.type, isQueryResult, jobID, resultKind },
    nextResultUri: page.type === 'EOS' ? undefined : nextResultUri,
    about: { types, isUpdating, isBounded, isText, dropped },
    results: { columns, rowFormat, data: [] },
  };
  const data = page.lines.map((line) => {
    const [kind, json, text] = line.split('\t');
    return `{"kind":"${kind}","fields":${rowFormat === 'JSON' ? json : text}}`;
  });
  return `${JSON.stringify(empty).slice(0, -']}}'.length)}${data.join(',')}]}}`;
}
