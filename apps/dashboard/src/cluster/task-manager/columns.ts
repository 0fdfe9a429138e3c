import type { TaskManager } from '@millrace/protocol/client';
import type { Column } from '../../common/data-table.tsx';
import { formatBytes, formatCount } from '../../common/format.ts';
import { text } from '../text.ts';

const count = (title: string, of: (each: TaskManager) => number): Column<TaskManager> => ({
  ...{ title, width: 104, align: 'right' },
  cell: (each) => formatCount(of(each)),
});

export const COUNT_COLUMNS = [
  count(text.allSlots, (each) => each.slotsNumber),
  count(text.freeSlots, (each) => each.freeSlots),
  count(text.subtasks, (each) => each.assignedTasks),
  count(text.cores, (each) => each.hardware.cpuCores),
];

export const PHYSICAL_MEMORY: Column<TaskManager> = {
  title: text.physicalMemory,
  width: 140,
  align: 'right',
  cell: ({ hardware }) => formatBytes(hardware.physicalMemory),
};
