/** How long the launcher has to act on a signal that it may have got as well. */
const launcherGraceMs = 2000;

let isStopping = false;

export function noteStopping(): void {
  isStopping = true;
}

/**
 * A service manager or a closing terminal signals the launcher and this process at once, and the launcher then wants a
 * last checkpoint. So the signal takes effect only if the launcher does not speak up.
 */
export function deferStopSignals(): void {
  for (const signal of ['SIGTERM', 'SIGHUP'] as const) {
    const defer = (): void => void setTimeout(obey, launcherGraceMs).unref();
    const obey = (): void => {
      if (isStopping) return;
      process.off(signal, defer);
      // The script's own listeners have heard it already.
      if (process.listenerCount(signal) === 0) process.kill(process.pid, signal);
    };
    process.on(signal, defer);
  }
}
