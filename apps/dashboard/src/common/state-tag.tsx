import type { JobState, TaskState } from '@millrace/protocol/client';
import { Ban, CircleCheck, CircleDashed, CirclePause, CirclePlay, CircleX, RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tag, type TagProps } from './tag.tsx';
import { text } from './text.ts';

const LOOKS: Record<JobState | 'SCHEDULED', Omit<TagProps, 'label'>> = {
  INITIALIZING: { tone: 'neutral', icon: CircleDashed },
  SCHEDULED: { tone: 'neutral', icon: CircleDashed },
  CREATED: { tone: 'waiting', icon: CircleDashed },
  RUNNING: { tone: 'good', icon: CirclePlay },
  RESTARTING: { tone: 'waiting', icon: RotateCw },
  SUSPENDED: { tone: 'neutral', icon: CirclePause },
  CANCELLING: { tone: 'waiting', icon: CircleDashed },
  FINISHED: { tone: 'accent', icon: CircleCheck },
  FAILED: { tone: 'bad', icon: CircleX },
  CANCELED: { tone: 'neutral', icon: Ban },
};

export function stateLook(state: JobState | TaskState): TagProps {
  const known = state === 'CANCELING' ? 'CANCELLING' : state;
  return { ...LOOKS[known], label: text.states[known] };
}

export function StateTag({ state }: { readonly state: JobState | TaskState }): ReactNode {
  return <Tag {...stateLook(state)} />;
}
