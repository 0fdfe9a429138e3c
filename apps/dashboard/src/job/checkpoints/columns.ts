import type { TaskCheckpoint } from '@millrace/protocol/client';
import type { Column } from '../../common/data-table.tsx';
import { formatBytes, formatShortDuration } from '../../common/format.ts';

type Cost = Pick<TaskCheckpoint, 'end_to_end_duration' | 'checkpointed_size' | 'state_size'>;

export const ACKNOWLEDGED: Column<TaskCheckpoint> = {
  title: 'Subtasks',
  help: 'How many have stored their part',
  width: 96,
  align: 'right',
  cell: (row) => `${row.num_acknowledged_subtasks} of ${row.num_subtasks}`,
};

/** A figure that a row may lack, and that is negative until it is known. */
export function figureColumn<Row>(
  title: string,
  help: string,
  value: (row: Row) => number | undefined,
  format = formatShortDuration,
): Column<Row> {
  const cell = (row: Row): string => {
    const figure = value(row) ?? -1;
    return figure < 0 ? '–' : format(figure);
  };
  return { title, help, width: 108, align: 'right', cell };
}

export function costColumns<Row>(cost: (row: Row) => Cost | undefined): Column<Row>[] {
  return [
    figureColumn('Duration', 'From the start until it was stored', (row) => cost(row)?.end_to_end_duration),
    figureColumn('Written', 'What is new in this checkpoint', (row) => cost(row)?.checkpointed_size, formatBytes),
    figureColumn('Full size', 'All that a restore from it reads', (row) => cost(row)?.state_size, formatBytes),
  ];
}
