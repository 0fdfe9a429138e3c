import { Anchor } from '@mantine/core';
import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { toneStyle } from '../../common/tone.ts';
import classes from './editor.module.css';
import type { Place, Problem } from './problem.ts';
import { text } from './text.ts';

interface VerdictProps {
  /** Null if there is none, and undefined if that is not known. */
  readonly problem: Problem | null | undefined;
  readonly onGoTo: (place: Place) => void;
  /** In place of a problem. */
  readonly children: ReactNode;
}

/** The line below an editor. */
export function Verdict({ problem, onGoTo, children }: VerdictProps): ReactNode {
  const Icon = problem ? CircleX : problem === null ? CircleCheck : CircleDashed;
  const tone = problem ? 'bad' : problem === null ? 'good' : 'neutral';
  return (
    <div role="status" aria-label={text.check} className={classes.status} style={toneStyle(tone)}>
      <Icon size={15} />
      {problem ? <Told problem={problem} onGoTo={onGoTo} /> : children}
    </div>
  );
}

function Told(props: { readonly problem: Problem; readonly onGoTo: (place: Place) => void }): ReactNode {
  const { message, place } = props.problem;
  return (
    <span>
      {place && (
        <Anchor
          component="button"
          type="button"
          inherit
          underline="always"
          mr="xs"
          onClick={() => props.onGoTo({ ...place })}
        >
          {text.place(place.line, place.column)}
        </Anchor>
      )}
      {message}
    </span>
  );
}
