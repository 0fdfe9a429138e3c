import type { JobFailure } from '@millrace/protocol/client';
import { CircleX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Notice } from '../common/notice.tsx';
import classes from './job.module.css';

export function FailureNotice({ failure }: { readonly failure: JobFailure }): ReactNode {
  const { name, message, location, operator, subtask, record, position, hint, stack } = failure;
  return (
    <Notice tone="bad" icon={CircleX} title="The job failed">
      <div className={classes.cause}>{name === 'Error' || name === 'UsageError' ? message : `${name}: ${message}`}</div>
      <dl className={classes.failure}>
        <Detail label="Place">
          {location && <code>{`${location.file}:${location.line}:${location.column}`}</code>}
        </Detail>
        <Detail label="Your code">{location?.lineText && <code>{location.lineText}</code>}</Detail>
        <Detail label="Operator">
          {operator && (subtask === undefined ? operator : `${operator}, subtask ${subtask}`)}
        </Detail>
        <Detail label="Record">{record && <code>{record}</code>}</Detail>
        <Detail label="Read from">{position && Object.entries(position).map(describePart).join(', ')}</Detail>
        <Detail label="Remedy">{hint}</Detail>
      </dl>
      {stack && (
        <details className={classes.stack}>
          <summary>Stack trace</summary>
          <pre>{stack}</pre>
        </details>
      )}
    </Notice>
  );
}

function describePart([part, value]: [string, string | number]): string {
  return `${part} ${value}`;
}

function Detail({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <>
      <dt>{label}</dt>
      <dd>{children}</dd>
    </>
  );
}
