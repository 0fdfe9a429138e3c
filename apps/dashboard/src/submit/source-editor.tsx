import type { CodeLocation } from '@millrace/protocol/client';
import { useEffect, useRef, type ReactNode } from 'react';
import classes from './submit.module.css';

interface SourceEditorProps {
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** Its line is marked, and the cursor goes there. */
  readonly errorAt: CodeLocation | undefined;
}

export function SourceEditor({ value, onChange, errorAt }: SourceEditorProps): ReactNode {
  const input = useRef<HTMLTextAreaElement>(null);
  const lines = value.split('\n');

  useEffect(() => {
    const area = input.current;
    if (errorAt === undefined || area === null) return;
    const before = area.value.split('\n', errorAt.line - 1);
    const offset = before.reduce((sum, line) => sum + line.length + 1, errorAt.column - 1);
    area.setSelectionRange(offset, offset);
    area.focus();
  }, [errorAt]);

  return (
    <div className={classes.editor}>
      <div className={classes.gutter} aria-hidden>
        {lines.map((_, index) => (
          <div key={index} data-error={index + 1 === errorAt?.line || undefined}>
            {index + 1}
          </div>
        ))}
      </div>
      <textarea
        ref={input}
        aria-label="Source"
        aria-invalid={errorAt !== undefined}
        value={value}
        onChange={(event) => onChange(event.target.value)}
        rows={lines.length + 1}
        wrap="off"
        spellCheck={false}
        autoCapitalize="off"
        required
      />
    </div>
  );
}
