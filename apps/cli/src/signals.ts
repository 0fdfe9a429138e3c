import { constants } from 'node:os';

export interface StopSignals {
  /** What a shell expects of a command that the signal ended, such as 130 for Ctrl-C; undefined before any came. */
  exitCode: number | undefined;
}

/** The first Ctrl-C, SIGTERM or SIGHUP calls `stop`. A second one exits at once. */
export function onStopSignal(stop: () => void): StopSignals {
  const received: StopSignals = { exitCode: undefined };
  let firstAt = 0;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      if (received.exitCode === undefined) {
        received.exitCode = 128 + constants.signals[signal];
        firstAt = performance.now();
        stop();
      } else if (performance.now() - firstAt > echoMs) process.exit(received.exitCode);
    });
  }
  return received;
}

/** `npm start` and `npx` pass on the Ctrl-C that the terminal has already sent to all, so one press arrives twice. */
const echoMs = 500;
