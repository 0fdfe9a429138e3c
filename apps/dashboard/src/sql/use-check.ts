import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { problemOf, type Problem } from '../submit/editor/problem.ts';
import { PAUSE_MS } from '../submit/editor/source-editor.tsx';
import { checkScript } from './check.ts';
import { useSession } from './use-session.ts';

export interface Checked {
  /** Null if there is none, and undefined until the server has said. */
  readonly problem: Problem | null | undefined;
  readonly isUnanswered: boolean;
  /** Of the statements that start jobs, as of the last check. */
  readonly plans: readonly { readonly number: number; readonly statement: string; readonly plan: string }[];
}

/** Has the script checked at each pause in typing, in a session that stays as new as the one that it would run in. */
export function useCheck(typed: string): Checked {
  const session = useSession();
  const [script] = useDebouncedValue(typed, PAUSE_MS);
  const { data, isError } = useQuery({
    queryKey: ['sql check', script],
    async queryFn({ signal }) {
      const { problem, statements } = await checkScript(session, script, signal);
      const plans = statements.flatMap(({ start, end, plan }, index) =>
        plan === undefined ? [] : { number: index + 1, statement: script.slice(start, end), plan },
      );
      return { script, problem: problem && problemOf(problem), plans };
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return {
    problem: data?.script === typed ? data.problem : undefined,
    isUnanswered: isError,
    plans: data?.plans ?? [],
  };
}
