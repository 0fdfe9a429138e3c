import { Table, type TableProps } from '@mantine/core';
import type { Key, ReactNode } from 'react';

export interface Column<Row> {
  readonly title: string;
  readonly help?: string;
  /** Fixed, so that the table holds still while its figures change. A column without one takes what is left. */
  readonly width?: number;
  readonly align?: 'right';
  readonly cell: (row: Row) => ReactNode;
}

interface DataTableProps<Row> extends Pick<TableProps, 'horizontalSpacing' | 'verticalSpacing'> {
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row) => Key;
  readonly maxHeight?: number;
}

const LEAST_FREE_WIDTH = 150;

export function DataTable<Row>({ columns, rows, keyOf, maxHeight, ...spacing }: DataTableProps<Row>): ReactNode {
  const minWidth = columns.reduce((sum, { width }) => sum + (width ?? LEAST_FREE_WIDTH), 0);
  return (
    <Table.ScrollContainer minWidth={minWidth} maxHeight={maxHeight} type="native">
      <Table layout="fixed" stickyHeader {...spacing}>
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ title, help, width, align }) => (
              <Table.Th key={title} title={help} w={width} ta={align}>
                {title}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={keyOf(row)}>
              {columns.map(({ title, align, cell }) => (
                <Table.Td key={title} ta={align}>
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
