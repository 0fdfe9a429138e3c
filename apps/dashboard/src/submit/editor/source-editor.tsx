import { useDebouncedValue } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { client } from '../../live/server.ts';
import { Code } from './code.tsx';
import { problemOf, type Place, type SourceFailure } from './problem.ts';
import { text } from './text.ts';
import { Verdict } from './verdict.tsx';

export const PAUSE_MS = 500;

interface SourceEditorProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  readonly failure: SourceFailure | undefined;
  /** The job that the text is to upgrade. */
  readonly jobId?: string;
}

/** Has the server compile the text at each pause in typing. */
export function SourceEditor({ label, value, onChange, failure, jobId }: SourceEditorProps): ReactNode {
  const [source] = useDebouncedValue(value, PAUSE_MS);
  const check = useQuery({
    queryKey: ['compile', jobId, source],
    async queryFn({ signal }) {
      const { problem } = await client.call('POST /code/check', { body: { source, jobId }, signal });
      return problem && problemOf(problem);
    },
    enabled: source.trim() !== '',
    gcTime: 0,
  });
  const [goTo, setGoTo] = useState<Place>();
  const [known, setKnown] = useState(failure);
  if (failure !== known) {
    setKnown(failure);
    setGoTo(failure?.problem.place);
  }

  const compiled = source === value ? check.data : undefined;
  const problem = failure?.source === value ? failure.problem : compiled;
  const unknown = value.trim() === '' ? text.empty : check.isError ? text.unchecked : text.checking;
  return (
    <>
      <Code label={label} value={value} onChange={onChange} problem={problem ?? undefined} goTo={goTo} />
      <Verdict problem={problem} onGoTo={setGoTo}>
        {problem === null ? text.compiles : unknown}
      </Verdict>
    </>
  );
}
