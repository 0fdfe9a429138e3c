import type { ReactNode } from 'react';
import { DataTable, type Column } from '../../common/data-table.tsx';
import { formatCount } from '../../common/format.ts';
import { UserText } from '../../common/user-text.tsx';
import type { Result } from '../run.ts';
import classes from '../sql.module.css';
import { text } from '../text.ts';
import { isNumber, kindOf, matching, sortKeyOf } from './cells.ts';
import type { Change, TableRow } from './changelog.ts';

export interface ResultProps {
  readonly result: Result;
  readonly filter: string;
}

const PAGE_SIZE = 15;
const LONGEST_CELL = 400;
const WIDEST_COLUMN = 400;
const SIGNS = { INSERT: '+I', UPDATE_BEFORE: '-U', UPDATE_AFTER: '+U', DELETE: '-D' };

export function RowTable({ result, filter }: ResultProps): ReactNode {
  const rows = matching(result.keeps === 'latest' ? result.rows.toReversed() : result.rows, filter);
  return <Rows label={text.views.table} columns={columnsOf(result, result.rows)} rows={rows} />;
}

export function ChangeTable({ result, filter }: ResultProps): ReactNode {
  const columns: Column<Change>[] = [
    { title: '#', width: 120, align: 'right', cell: ({ id }) => formatCount(id) },
    {
      title: text.change,
      width: 170,
      cell: ({ kind }) => (
        <span className={classes.change} data-kind={kind}>
          <code>{SIGNS[kind]}</code> {text.kinds[kind]}
        </span>
      ),
    },
    ...columnsOf(result, result.changes),
  ];
  return <Rows label={text.views.changes} columns={columns} rows={matching(result.changes.toReversed(), filter)} />;
}

function Rows<Row extends TableRow>(props: {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
}): ReactNode {
  return (
    <div className={classes.rows}>
      <DataTable {...props} keyOf={({ id }) => id} pageSize={PAGE_SIZE} verticalSpacing={6} />
    </div>
  );
}

function columnsOf({ columns }: Result, rows: readonly TableRow[]): Column<TableRow>[] {
  const sample = [...rows.slice(0, 100), ...rows.slice(-100)];
  return columns.map(({ name, type }, index) => {
    const kind = kindOf(type);
    const longest = Math.max(name.length, ...sample.map(({ cells }) => cells[index]?.length ?? 0));
    return {
      title: name,
      help: `${name} ${type}`,
      note: type,
      // In coarse steps, so that the table holds still.
      width: Math.min(WIDEST_COLUMN, Math.max(160, 80 * Math.ceil((8.5 * longest + 32) / 80))),
      align: isNumber(kind) ? 'right' : undefined,
      sortBy: ({ cells }) => sortKeyOf(kind, cells[index]),
      cell: ({ cells }) => <Cell value={cells[index]} />,
    };
  });
}

function Cell({ value }: { readonly value: string | null }): ReactNode {
  if (value === null)
    return (
      <span role="img" aria-label={text.noValue} className={classes.null}>
        NULL
      </span>
    );
  if (value.length <= LONGEST_CELL) return <UserText>{value}</UserText>;
  return (
    <details className={classes.long}>
      <summary>{text.longValue(value.slice(0, 40), value.length)}</summary>
      <UserText>{value}</UserText>
    </details>
  );
}
