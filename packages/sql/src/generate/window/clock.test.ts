import { expect, test } from 'vitest';
import { windowClock } from './clock.ts';

const STEP = 15 * 60_000;

test.each([
  ['Europe/Berlin', '2025-03-30'],
  ['Europe/Berlin', '2025-10-26'],
  ['Australia/Lord_Howe', '2025-04-05'],
  ['America/Sao_Paulo', '2018-11-04'],
])('in %s around %s, a window is complete once its times can come no more', (timeZone, day) => {
  const window = { shape: { kind: 'SESSION', gap: 1 }, isLocal: true, isProcessingTime: false } as const;
  const { wallTimeOf, deadlineOf, wallWatermarkOf } = windowClock(window, { timeZone, stateTtl: 0, idleTimeout: 0 });
  const steps = Array.from({ length: 400 }, (_, i) => Date.parse(day) + (i - 200) * STEP);
  for (const end of steps.slice(100, 300)) {
    const deadline = steps.findLast((instant) => wallTimeOf(instant - 1) < end)! - 1;
    expect(deadlineOf(end)).toBe(deadline);
    expect([wallWatermarkOf(deadline - 1) >= end - 1, wallWatermarkOf(deadline) >= end - 1]).toEqual([false, true]);
  }
});
