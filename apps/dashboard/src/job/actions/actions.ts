import type { ChangeKind, JobChanges, JobState } from '@millrace/protocol/client';
import { hasEnded } from '@millrace/protocol/client';
import {
  Ban,
  CircleArrowUp,
  CircleStop,
  Flag,
  History,
  RotateCw,
  Save,
  Scaling,
  Undo2,
  type LucideIcon,
} from 'lucide-react';

export type Action = ChangeKind | 'checkpoint' | 'savepoint' | 'stop' | 'cancel';

/** In the order in which they are offered. */
export const ICONS: Record<Action, LucideIcon> = {
  checkpoint: Flag,
  savepoint: Save,
  rescale: Scaling,
  upgrade: CircleArrowUp,
  restart: RotateCw,
  restore: History,
  rollback: Undo2,
  stop: CircleStop,
  cancel: Ban,
};

interface Situation {
  readonly state: JobState;
  readonly changes: JobChanges;
  readonly takesCheckpoints: boolean;
  readonly hasSavepoints: boolean;
  readonly isBatch?: boolean;
}

/** The server says which changes are possible, and the rest goes by the job's state. */
export function offeredActions({ state, changes, takesCheckpoints, hasSavepoints, isBatch }: Situation): Action[] {
  const isSteady = state === 'RUNNING' && changes.ongoing === null && !isBatch;
  const may = (kind: ChangeKind): boolean => changes.possible.includes(kind);
  const isOffered: Record<Action, boolean> = {
    checkpoint: isSteady && takesCheckpoints,
    savepoint: isSteady,
    rescale: may('rescale'),
    upgrade: may('upgrade'),
    restart: may('restart'),
    restore: may('restore') && hasSavepoints,
    rollback: may('rollback'),
    stop: isSteady,
    cancel: !hasEnded(state) && state !== 'CANCELLING',
  };
  return (Object.keys(ICONS) as Action[]).filter((action) => isOffered[action]);
}
