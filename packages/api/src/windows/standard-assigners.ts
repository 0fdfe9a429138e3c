import {
  copyIfPossible,
  type Duration,
  formatDuration,
  requireOptions,
  toMilliseconds,
  UsageError,
} from '@millrace/core';
import {
  builtInAssigner,
  requireTimeKind,
  type TimeKind,
  type WindowAssigner,
  type WindowBounds,
} from './assigners.ts';
import { countEvictor } from './evictors.ts';
import { requireRecordCount, roundDown, toLength, toOffset } from './lengths.ts';
import { countTrigger, eventTimeTrigger, purgingTrigger } from './triggers/simple.ts';

export interface WindowOptions {
  /** `event` (the default) goes by the records' timestamps; `processing` by the clock as they arrive. */
  readonly time?: TimeKind;
  /** Windows start at multiples of the slide since 1970 in UTC, plus this. It may be negative. */
  readonly offset?: Duration;
}

/** Windows that follow each other without gap or overlap. */
export function tumbling(size: Duration, options: WindowOptions = {}): WindowAssigner {
  const assigner = sliding(size, size, options);
  return { ...assigner, name: `tumbling(${formatDuration(assigner.builtIn!.regular!.size)})` };
}

/** Windows of one size that start every `slide`. A record belongs to each window that covers its time. */
export function sliding(size: Duration, slide: Duration, options: WindowOptions = {}): WindowAssigner {
  requireOptions(options, ['time', 'offset'], 'A window');
  const length = toMilliseconds(size, "A window's size");
  const step = toMilliseconds(slide, "A window's slide");
  const shift = toOffset(options.offset);
  if (length === 0 || step === 0) throw new UsageError("A window's size and slide must be above 0");
  if (Math.abs(shift) >= step) {
    throw new UsageError("A window's offset must be less than the time from one window to the next");
  }
  const offset = (shift + step) % step;
  const lengths = [length, step].map(formatDuration);
  const kind = `windows of ${lengths.join(' every ')}${offset > 0 ? ` from ${formatDuration(offset)}` : ''}`;
  const traits = { kind, regular: { size: length, slide: step, offset } };
  return builtInAssigner(traits, {
    name: `sliding(${lengths.join(', ')})`,
    time: requireTimeKind(options.time),
    assign(_, time) {
      const windows: WindowBounds[] = [];
      // Newest first, as in Flink: a record may fire several, and a function with state can tell the order.
      for (let start = roundDown(time - offset, step) + offset; start > time - length; start -= step) {
        windows.push({ start, end: start + length });
      }
      return windows;
    },
  });
}

/** Records that are no more than `gap` apart share a window, which ends `gap` after the last. */
export function session<T = unknown>(
  gap: Duration | ((record: T) => Duration),
  options: Pick<WindowOptions, 'time'> = {},
): WindowAssigner<T> {
  requireOptions(options, ['time'], 'session');
  const what = "A session's gap";
  const fixed = typeof gap === 'function' ? 0 : toLength(gap, what);
  const gapOf =
    typeof gap === 'function'
      ? (record: T): number => toLength(gap(copyIfPossible(record)), what)
      : (): number => fixed;
  // Open sessions stay valid under another gap.
  const traits = { kind: 'sessions', gap: fixed || undefined };
  return builtInAssigner<T>(traits, {
    name: fixed > 0 ? `session(${formatDuration(fixed)})` : 'session',
    time: requireTimeKind(options.time),
    merge: 'overlapping',
    assign: (record, time) => [{ start: time, end: time + gapOf(record) }],
  });
}

const ALL_TIME = [{ start: -Infinity, end: Infinity }];

function endless(kind: 'global' | 'counted', parts: Omit<WindowAssigner, 'assign'>): WindowAssigner {
  return builtInAssigner({ endless: kind }, { ...parts, assign: () => ALL_TIME });
}

export const AT_END_OF_INPUT = purgingTrigger(eventTimeTrigger());

/** One window for each key. Unless it is given a trigger, it fires at the end of input. */
export function globalWindow(): WindowAssigner {
  return endless('global', { name: 'globalWindow', trigger: AT_END_OF_INPUT });
}

/** Every `size` records of a key. */
export function tumblingCount(size: number): WindowAssigner {
  requireRecordCount(size, "A window's size");
  return endless('counted', { name: `tumblingCount(${size})`, trigger: purgingTrigger(countTrigger(size)) });
}

/** After every `slide` records of a key, its last `size` or fewer. */
export function slidingCount(size: number, slide: number): WindowAssigner {
  requireRecordCount(size, "A window's size");
  requireRecordCount(slide, "A window's slide");
  const name = `slidingCount(${size}, ${slide})`;
  return endless('counted', { name, trigger: countTrigger(slide), evictor: countEvictor(size) });
}
