import { Group, Pagination, Table, Text, UnstyledButton, type TableProps } from '@mantine/core';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { useState, type Key, type ReactNode } from 'react';
import classes from './common.module.css';
import { formatCount } from './format.ts';
import { text } from './text.ts';
import { useTableView, type Order } from './use-table-view.ts';

export interface Column<Row> {
  readonly title: string;
  readonly help?: string;
  /** Below the title. */
  readonly note?: string;
  /** Fixed, so that the table holds still while its figures change. A column without one takes what is left. */
  readonly width?: number;
  readonly align?: 'right';
  readonly cell: (row: Row) => ReactNode;
  /** Lets the user sort by this column. */
  readonly sortBy?: (row: Row) => number | bigint | string;
}

interface DataTableProps<Row> extends Pick<TableProps, 'horizontalSpacing' | 'verticalSpacing'> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row) => Key;
  readonly isMarked?: (row: Row) => boolean;
  readonly pageSize?: number;
  /** Keeps the page and the order in the address, under this name. */
  readonly pageParameter?: string;
}

const LEAST_FREE_WIDTH = 150;
const collator = new Intl.Collator(undefined, { numeric: true });

/** It draws one page of its rows, so it may be given any number. */
export function DataTable<Row>(props: DataTableProps<Row>): ReactNode {
  const { label, columns, rows, keyOf, isMarked, pageSize = 25, pageParameter, ...spacing } = props;
  const [{ order, page: turned }, setView] = useTableView(pageParameter);
  const ordered = sorted(rows, columns, order);
  const pageCount = Math.ceil(rows.length / pageSize);
  const marked = isMarked ? ordered.findIndex(isMarked) : -1;
  const mark = marked < 0 ? undefined : keyOf(ordered[marked]);
  const [markWhenTurned, setMarkWhenTurned] = useState(mark);
  // The marked row is on show until the user turns the page, and again once another is marked.
  const wanted = turned && mark === markWhenTurned ? turned : Math.floor(marked / pageSize) + 1;
  const page = Math.max(1, Math.min(pageCount, wanted));
  const setPage = (chosen: number): void => {
    setMarkWhenTurned(mark);
    setView({ order, page: chosen });
  };
  const first = (page - 1) * pageSize;
  const shown = ordered.slice(first, first + pageSize);
  const minWidth = columns.reduce((sum, { width }) => sum + (width ?? LEAST_FREE_WIDTH), 0);
  return (
    <>
      <div className={classes.scroller} tabIndex={0} role="group" aria-label={label}>
        <Table layout="fixed" miw={minWidth} {...spacing}>
          <Table.Thead>
            <Table.Tr>
              {columns.map((column, index) => (
                <Heading
                  key={index}
                  column={column}
                  direction={order?.column === index ? order.direction : undefined}
                  onSort={(direction) => setView({ order: direction && { column: index, direction } })}
                />
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map((row) => (
              <Table.Tr key={keyOf(row)} aria-current={isMarked?.(row) || undefined}>
                {columns.map(({ align, cell }, index) => (
                  <Table.Td key={index} ta={align}>
                    {cell(row)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </div>
      {pageCount > 1 && (
        <Group justify="space-between" gap="xs" className={classes.pages}>
          <Text size="xs" c="dimmed">
            {text.rows(formatCount(first + 1), formatCount(first + shown.length), formatCount(rows.length))}
          </Text>
          <Pagination
            size="sm"
            total={pageCount}
            value={page}
            onChange={setPage}
            getControlProps={(control) => ({ 'aria-label': text.pages[control] })}
          />
        </Group>
      )}
    </>
  );
}

interface HeadingProps<Row> {
  readonly column: Column<Row>;
  readonly direction: Order['direction'] | undefined;
  readonly onSort: (direction: Order['direction'] | undefined) => void;
}

function Heading<Row>({
  column: { title, help, note, width, align, sortBy },
  direction,
  onSort,
}: HeadingProps<Row>): ReactNode {
  const Arrow = direction === 'ascending' ? ArrowUp : ArrowDown;
  const next = direction === undefined ? 'descending' : direction === 'descending' ? 'ascending' : undefined;
  return (
    <Table.Th title={help} w={width} ta={align} aria-sort={direction}>
      {sortBy ? (
        <UnstyledButton className={classes.sort} onClick={() => onSort(next)}>
          {title}
          {direction && <Arrow size={12} />}
        </UnstyledButton>
      ) : (
        title
      )}
      {note && <small className={classes.columnNote}>{note}</small>}
    </Table.Th>
  );
}

function sorted<Row>(rows: readonly Row[], columns: readonly Column<Row>[], order: Order | undefined): readonly Row[] {
  const sortBy = order && columns.at(order.column)?.sortBy;
  if (!sortBy) return rows;
  const sign = order.direction === 'ascending' ? 1 : -1;
  return rows.toSorted((one, other) => {
    const [a, b] = [sortBy(one), sortBy(other)];
    if (typeof a === 'string' || typeof b === 'string') return sign * collator.compare(String(a), String(b));
    return a < b ? -sign : a > b ? sign : 0;
  });
}
