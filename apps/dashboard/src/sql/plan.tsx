import { TrendingUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { Notice } from '../common/notice.tsx';
import classes from './plan.module.css';
import { text } from './text.ts';

/** A line that EXPLAIN puts below a step whose state only grows. */
const WARNING = /^ +! /;

export function warningsOf(plan: string): string[] {
  return plan.split('\n').flatMap((line) => (WARNING.test(line) ? line.replace(WARNING, '') : []));
}

/** What EXPLAIN gives, or another text of the server's. */
export function Plan({ plan }: { readonly plan: string }): ReactNode {
  const warnings = [...new Set(warningsOf(plan))];
  return (
    <div className={classes.plan}>
      {warnings.length > 0 && (
        <Notice tone="waiting" icon={TrendingUp} title={text.grows}>
          {warnings.map((warning) => (
            <div key={warning}>{warning}</div>
          ))}
        </Notice>
      )}
      <pre>
        {plan.split('\n').map((line, index) => {
          const [, indent, step = '', rest] = /^( *)([A-Z][a-z]\w*(?=\(| \[|$))?(.*)/s.exec(line)!;
          return (
            <span key={index} data-warning={WARNING.test(line) || undefined}>
              <span>{indent}</span>
              <span>
                <b>{step}</b>
                {rest}
                {'\n'}
              </span>
            </span>
          );
        })}
      </pre>
    </div>
  );
}
