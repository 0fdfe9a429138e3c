// What records and timers do to the windows of one key, by the rules of Flink's WindowOperator. It emits nothing
// itself: firings wait in a list until the key's state is saved.

import { copyIfPossible, copyValue, type OperatorContext, type PaneEntry } from '@millrace/core';
import { haveSameBounds, type TimeKind, type WindowBounds } from '../assigners.ts';
import { type Arrivals, restoredArrivals } from '../slices.ts';
import { firesOnce, type WindowSpec } from '../spec.ts';
import type { Trigger, TriggerAction } from '../triggers/trigger.ts';
import { hasWindowState } from '../window-state.ts';
import type { Alarm } from './alarms.ts';
import { type Contents, contentsOf, keepsRecords } from './contents.ts';
import { Firings } from './firings.ts';
import { KeyWindows } from './key-windows.ts';
import { partsFinder } from './merging.ts';
import {
  deleteTimer,
  deleteTimers,
  timersOf,
  draftOf,
  joinLists,
  LAST_MOMENT,
  lastMomentOf,
  newWindow,
  type OpenWindow,
} from './open-window.ts';
import { Schedule } from './schedule.ts';
import { TriggerCalls } from './trigger-calls.ts';

/** What the default trigger comes to without lateness. It needs no timer, since closing calls it. */
const AT_CLOSING: Trigger = { onRecord() {}, onTimer: () => 'fire', onMerge() {} };

/** A window with a new record, which is to take the place of `parts`. */
interface Update {
  readonly window: OpenWindow;
  readonly parts: readonly OpenWindow[];
  readonly prepared: unknown;
  readonly action: TriggerAction;
}

export class Lifecycle {
  readonly windows: KeyWindows;
  readonly schedule: Schedule;
  readonly firings: Firings;
  /** The ids of windows whose state is to be freed after the pending firings. */
  readonly closed: number[] = [];
  private readonly context: OperatorContext;
  private readonly spec: WindowSpec;
  private readonly arrivals: Arrivals;
  private readonly contents: Contents;
  private readonly trigger: TriggerCalls;
  private readonly partsOf: (bounds: WindowBounds) => readonly OpenWindow[];
  private readonly hasWindowState: boolean;
  private readonly isPlain: boolean;

  constructor(context: OperatorContext, spec: WindowSpec) {
    this.context = context;
    this.spec = spec;
    this.windows = new KeyWindows(context.state, keepsRecords(spec));
    this.schedule = new Schedule(context, spec, this.windows);
    this.arrivals = restoredArrivals(context);
    this.contents = contentsOf(spec, this.arrivals, context.skipsFailures);
    this.trigger = new TriggerCalls(firesOnce(spec) ? AT_CLOSING : spec.trigger, spec.time, context.flow);
    this.firings = new Firings(context, spec, this.windows, this.contents, this.trigger);
    this.partsOf = partsFinder(spec.assigner, this.windows);
    this.isPlain = firesOnce(spec) && typeof spec.assigner.merge !== 'function';
    this.hasWindowState = hasWindowState(spec.fn);
  }

  /** Gives how many windows took the record, or -1 if it was skipped. That leaves no trace. */
  add(record: unknown, timestamp: number, time: number, watermark: number): number {
    const { spec, windows, context } = this;
    const input = context.skipsFailures ? copyIfPossible(record) : record;
    let updates: Update[] | undefined;
    let takers = 0;
    this.trigger.watermark = watermark;
    try {
      windows.load(copyValue(spec.keyOf(record)), context.flow.keyHash);
      const assigned = spec.assigner.assign(record, time);
      if (this.isPlain && assigned.length === 1 && this.extend(assigned[0], record, timestamp)) takers = 1;
      else updates = this.prepareAll(assigned, record, timestamp);
    } catch (error) {
      context.reject(error, input);
      takers = -1;
    }
    if (updates) for (const update of updates) this.commit(update, timestamp);
    try {
      windows.save();
    } catch (error) {
      // This fails the job. Where failures are skipped, a value that cannot be stored has been found before.
      context.reject(error, input);
    }
    return updates?.length ?? takers;
  }

  /** `isEnding` says that the input has ended, so that the clock is not waited for. */
  ring(kind: TimeKind, time: number, alarm: PaneEntry<Alarm>, watermark: number, isEnding: boolean): void {
    const { windows, schedule } = this;
    this.trigger.watermark = watermark;
    windows.load(alarm.key, alarm.hash);
    for (const window of windows.startingWithin(alarm.value.first, alarm.value.last)) {
      const timers = timersOf(window, kind);
      if (timers.alarm !== time) continue;
      timers.alarm = Infinity;
      if (isEnding) this.endClock(window);
      else if (schedule.dueTime(window, kind) > time) schedule.update(window);
      else this.settle(window, this.runTimer(window, kind, schedule.nextTimer(window, kind)));
    }
    windows.save();
  }

  /** The usual case, in few steps: a window that has the record's start takes it, and its alarm is early enough. */
  private extend(bounds: WindowBounds, record: unknown, timestamp: number): boolean {
    const parts = this.partsOf(bounds);
    if (parts.length !== 1 || parts[0].start > bounds.start) return false;
    const window = parts[0];
    window.contents = this.contents.commit(parts, this.contents.prepare(parts, record, timestamp));
    if (bounds.end > window.end) window.end = bounds.end;
    return true;
  }

  private prepareAll(assigned: readonly WindowBounds[], record: unknown, timestamp: number): Update[] {
    const updates: Update[] = [];
    for (let i = 0; i < assigned.length; i++) {
      // A trigger may change the record, or keep it.
      const update = this.prepare(assigned[i], i + 1 < assigned.length ? copyValue(record) : record, timestamp);
      if (update) updates.push(update);
    }
    return updates;
  }

  private prepare(bounds: WindowBounds, record: unknown, timestamp: number): Update | undefined {
    const { spec, trigger } = this;
    const parts = this.partsOf(bounds);
    let { start, end } = bounds;
    for (const part of parts) {
      start = Math.min(start, part.start);
      end = Math.max(end, part.end);
    }
    if (spec.time === 'event' && end < Infinity && end - 1 + spec.lateness <= trigger.watermark) return undefined;

    const hasMerged = parts.length > 1 || (parts.length === 1 && !haveSameBounds(parts[0], { start, end }));
    const window = this.windowFor(parts, start, end);
    trigger.turnTo(this.windows.key, window, timestamp);
    if (hasMerged) trigger.onMerge(parts);
    const prepared = this.contents.prepare(parts, record, timestamp);
    return { window, parts, prepared, action: trigger.onRecord(record) };
  }

  /** A window keeps its alarms, which find it by its start, for as long as that stays. */
  private windowFor(parts: readonly OpenWindow[], start: number, end: number): OpenWindow {
    if (parts.length === 0 || parts[0].start !== start) return newWindow(start, end, this.arrivals.count++);
    const isInPlace =
      parts.length === 1 && !this.context.skipsFailures && typeof this.spec.assigner.merge !== 'function';
    const window = isInPlace ? parts[0] : draftOf(parts[0]);
    window.end = end;
    return window;
  }

  private commit({ window, parts, prepared, action }: Update, timestamp: number): void {
    const { windows } = this;
    window.contents = this.contents.commit(parts, prepared);
    if (parts[0] !== window) {
      for (const part of parts) {
        windows.remove(part);
        if (part.id === window.id) continue;
        this.schedule.cancel(part);
        window.emitted = joinLists(window.emitted, part.emitted);
      }
      windows.add(window);
    }
    if (action !== undefined) this.firings.act(window, action, this.firings.timingAt(window), timestamp, false);
    this.settle(window, false);
  }

  /** Tells whether the window closes with it. */
  private runTimer(window: OpenWindow, kind: TimeKind, time: number): boolean {
    const { spec, trigger } = this;
    const isClosing = time >= this.schedule.closingTime(window, kind);
    const timestamp = kind === 'event' && time < LAST_MOMENT ? time : NaN;
    const isOnTime = kind === spec.time && time === lastMomentOf(window);
    const timing = isOnTime ? 'onTime' : this.firings.timingAt(window, kind === spec.time ? time : undefined);
    deleteTimer(timersOf(window, kind), time);
    trigger.turnTo(this.windows.key, window, timestamp);
    let action: TriggerAction;
    try {
      action = trigger.onTimer(time, kind);
    } catch (error) {
      this.firings.reject(error, window);
    }
    this.firings.act(window, action, timing, timestamp, isClosing);
    return isClosing;
  }

  /** A processing-time window goes straight to its end. In one that never ends, the next timer is the last. */
  private endClock(window: OpenWindow): void {
    const { schedule } = this;
    const closingTime = schedule.closingTime(window, 'processing');
    const time = closingTime < Infinity ? closingTime : schedule.nextTimer(window, 'processing');
    const isClosing = this.runTimer(window, 'processing', time);
    deleteTimers(window.processing);
    this.settle(window, isClosing);
  }

  private settle(window: OpenWindow, isClosing: boolean): void {
    if (!isClosing && !this.isVoid(window)) return this.schedule.update(window);
    this.schedule.cancel(window);
    this.windows.close(window);
    if (this.hasWindowState) this.closed.push(window.id);
  }

  /** Time does not close a window that never ends, so it goes when nothing is left of it. */
  private isVoid({ end, contents, triggerState, event, processing }: OpenWindow): boolean {
    if (end < Infinity || contents !== undefined || triggerState !== undefined || this.hasWindowState) return false;
    return (event?.next ?? Infinity) === Infinity && (processing?.next ?? Infinity) === Infinity;
  }
}
