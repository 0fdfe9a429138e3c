import { useWindowEvent } from '@mantine/hooks';
import { useEffect, useRef, useState } from 'react';
import { runScript, type Run, type RunRequest } from './run.ts';
import type { Session } from './session.ts';

export interface Runner {
  /** The latest. Its number tells it from the one before. */
  readonly run: (Run & { readonly number: number }) | undefined;
  /** Stops what is running first. */
  readonly start: (request: RunRequest) => void;
  readonly stop: () => void;
}

export function useRun(session: Session): Runner {
  const [run, setRun] = useState<Runner['run']>();
  const latest = useRef({ number: 0, stopping: new AbortController(), over: Promise.resolve() });
  const stop = (): void => latest.current.stopping.abort();
  useEffect(() => stop, []);
  useWindowEvent('pagehide', stop);

  function start(request: RunRequest): void {
    stop();
    const number = latest.current.number + 1;
    const stopping = new AbortController();
    const over = latest.current.over.then(() =>
      runScript(session, request, stopping.signal, (state) => setRun({ ...state, number })),
    );
    latest.current = { number, stopping, over };
  }

  return { run, start, stop };
}
