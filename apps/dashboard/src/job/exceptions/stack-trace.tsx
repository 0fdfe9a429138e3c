import type { CodeLocation, Excerpt } from '@millrace/protocol/client';
import type { ReactNode } from 'react';
import { isOnFlink } from '../../flink/engine.ts';
import { useLive } from '../../live/use-live.ts';
import classes from './exceptions.module.css';
import { Frame } from './frame.tsx';
import { stackParts, type StackPart } from './stack-parts.ts';
import { text } from './text.ts';

interface StackTraceProps {
  /** One row for each call, innermost first. */
  readonly stack?: readonly string[];
  readonly location?: CodeLocation;
  readonly excerpts?: readonly Excerpt[];
  /** In place of `excerpts`: the lines around `location` are fetched from the code that this job runs now. */
  readonly jobId?: string;
  /** Shows a little of the innermost place in the user's code, and the rest on request. */
  readonly isCompact?: boolean;
}

export function StackTrace({ stack = [], location, excerpts, jobId, isCompact }: StackTraceProps): ReactNode {
  const fetched = useExcerpts(jobId, location);
  const parts = stackParts(stack, location, excerpts ?? fetched);
  if (parts.length === 0) return null;
  const all = (
    <div className={classes.stack}>
      {parts.map((part, index) => (
        <Part key={index} part={part} isAlone={parts.length === 1} />
      ))}
    </div>
  );
  if (!isCompact) return all;
  const innermost = parts.find((part) => part.kind === 'own');
  return (
    <div className={classes.compact}>
      {innermost && (
        <div className={classes.stack}>
          <Frame frame={innermost} linesAround={1} />
        </div>
      )}
      {(!innermost || parts.length > 1) && (
        <details>
          <summary>{text.stack}</summary>
          {all}
        </details>
      )}
    </div>
  );
}

function Part({ part, isAlone }: { readonly part: StackPart; readonly isAlone: boolean }): ReactNode {
  if (part.kind === 'own') return <Frame frame={part} />;
  const rows = <pre className={classes.rows}>{part.rows.join('\n')}</pre>;
  // Flink does not tell which frames are the user's.
  if (part.kind === 'text' || isAlone || isOnFlink) return rows;
  return (
    <details>
      <summary>{text.otherFrames(part.rows.length)}</summary>
      {rows}
    </details>
  );
}

/** Over the WebSocket, where a read-only token's refusal is no error, and an upgrade brings the new code. */
function useExcerpts(jobId: string | undefined, location: CodeLocation | undefined): Excerpt[] {
  const query = location && { file: location.file, line: location.line };
  const { data } = useLive(
    'GET /jobs/:jobId/excerpt',
    jobId !== undefined && query ? { params: { jobId }, query } : null,
  );
  return data?.excerpt ? [data.excerpt] : [];
}
