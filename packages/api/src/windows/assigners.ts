// What every kind of window has in common, the built-in ones and a user's own.

import { inspect } from 'node:util';
import { copyIfPossible, refusePromise, requireOneOf, UsageError } from '@millrace/core';
import type { Evictor } from './evictors.ts';
import type { Trigger } from './triggers/trigger.ts';

export type TimeKind = 'event' | 'processing';

/** `start` is in the window, `end` is not. */
export interface WindowBounds {
  readonly start: number;
  readonly end: number;
}

/** The window of one key that a result belongs to. */
export interface Window<K> extends WindowBounds {
  readonly key: K;
}

/** Windows of `size` milliseconds, one starting every `slide`. */
export interface RegularWindows {
  readonly size: number;
  readonly slide: number;
  /** From 0 up to `slide`. */
  readonly offset: number;
}

/** Says which windows a record belongs to. */
export interface WindowAssigner<T = unknown> {
  /** `time` is the record's timestamp, or the clock. */
  readonly assign: (record: T, time: number) => readonly WindowBounds[];
  /** Default `event`. */
  readonly time?: TimeKind;
  /** Merges windows that overlap or touch, or picks those of a key's open windows that a new one joins. */
  readonly merge?: 'overlapping' | ((window: WindowBounds, open: readonly WindowBounds[]) => readonly WindowBounds[]);
  readonly trigger?: Trigger<T>;
  readonly evictor?: Evictor<T>;
  /** Stored state fits only windows of the same name. */
  readonly name?: string;
  /** @internal Absent from a user's assigner. */
  readonly builtIn?: Traits & { readonly assign?: unknown };
}

interface Traits {
  /** If it is given, what stored state must fit in place of the name. */
  readonly kind?: string;
  readonly regular?: RegularWindows;
  /** Of sessions, if it is the same for all. */
  readonly gap?: number;
  /** For windows that never end, and so need no timestamps. */
  readonly endless?: 'global' | 'counted';
  /** Must have settled before `assign` is called. */
  readonly load?: () => Promise<void>;
}

/** The traits go with `assign`, so they do not hold for a user's copy that replaces it. */
export function builtInAssigner<T>(traits: Traits, assigner: WindowAssigner<T>): WindowAssigner<T> {
  return { ...assigner, builtIn: { ...traits, assign: assigner.assign } };
}

export const NO_TIMESTAMP =
  'The record has no timestamp, since a processing-time timer made it. Call assignTimestamps(fn) before the window';

export function requireTimeKind(time: TimeKind | undefined, what = "A window's time"): TimeKind {
  return requireOneOf(time ?? 'event', ['event', 'processing'], what);
}

/** An assigner whose windows can be relied on. */
export function checkedAssigner<T>(assigner: WindowAssigner<T>): WindowAssigner<T> {
  if (typeof assigner?.assign !== 'function') {
    throw new UsageError("window takes an assigner, such as tumbling('1m') or an object with assign(record, time)");
  }
  const { time, merge, trigger, evictor, name, builtIn } = assigner;
  if (builtIn?.assign === assigner.assign && !(builtIn.regular && merge)) return assigner;
  if (merge !== undefined && merge !== 'overlapping' && typeof merge !== 'function') {
    throw new UsageError(`An assigner's merge is 'overlapping' or a function, not ${inspect(merge)}`);
  }
  return {
    assign: (record, time) =>
      checkedWindows(refusePromise(assigner.assign(copyIfPossible(record), time)), merge !== undefined),
    merge: typeof merge === 'function' ? merge.bind(assigner) : merge,
    time: requireTimeKind(time),
    trigger,
    evictor,
    name,
    builtIn: { load: builtIn?.load },
  };
}

function checkedWindows(windows: readonly WindowBounds[], merges: boolean): readonly WindowBounds[] {
  if (!Array.isArray(windows) || !windows.every(isWindow)) {
    throw new TypeError(
      `assign must return an array of { start, end } in whole milliseconds, start before end, not ${inspect(windows)}`,
    );
  }
  if (windows.length < 2) return windows;
  if (merges) throw new UsageError('An assigner whose windows merge must give each record at most one');
  return [...new Map(windows.map((window) => [`${window.start} ${window.end}`, window])).values()];
}

function isWindow(window: WindowBounds | undefined): window is WindowBounds {
  return Number.isSafeInteger(window?.start) && Number.isSafeInteger(window!.end) && window!.start < window!.end;
}

export function byBounds(a: WindowBounds, b: WindowBounds): number {
  return a.start - b.start || a.end - b.end;
}

export function haveSameBounds(a: WindowBounds, b: WindowBounds): boolean {
  return a.start === b.start && a.end === b.end;
}
