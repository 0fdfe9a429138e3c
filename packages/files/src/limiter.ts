/** Runs calls in their order, at most `most` at a time. */
export function limiter(most: number): <Result>(call: () => Promise<Result>) => Promise<Result> {
  const waiting = new Map<number, () => void>();
  let [running, queued, started] = [0, 0, 0];
  return async (call) => {
    if (running < most) running++;
    else await new Promise<void>((start) => waiting.set(queued++, start));
    try {
      return await call();
    } finally {
      const start = waiting.get(started);
      if (start) waiting.delete(started++);
      else running--;
      start?.();
    }
  };
}
