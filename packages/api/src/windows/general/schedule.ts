// When the operator must look at a window: for its trigger's next timer, or to close it.
//
// An alarm may ring early, and is then set again. So a session that grows with each record leaves its alarm alone,
// and pays for one for each gap that it lasts.

import type { OperatorContext } from '@millrace/core';
import type { TimeKind } from '../assigners.ts';
import type { WindowSpec } from '../spec.ts';
import { Alarms } from './alarms.ts';
import type { KeyWindows } from './key-windows.ts';
import { lastMomentOf, type OpenWindow, timersOf } from './open-window.ts';

export const ALARMS = { event: '#event alarms', processing: '#processing alarms' } as const;

export class Schedule {
  readonly event: Alarms;
  readonly processing: Alarms;
  private readonly windows: KeyWindows;
  private readonly time: TimeKind;
  private readonly lateness: number;
  private readonly wakeAt: (time: number) => void;

  constructor({ state, wakeAt }: OperatorContext, { time, lateness }: WindowSpec, windows: KeyWindows) {
    this.event = new Alarms(state.panes(ALARMS.event));
    this.processing = new Alarms(state.panes(ALARMS.processing));
    this.windows = windows;
    this.time = time;
    this.lateness = lateness;
    this.wakeAt = wakeAt;
  }

  /** Infinity if this kind of time never closes the window. */
  closingTime({ end }: OpenWindow, kind: TimeKind): number {
    return kind === this.time ? end - 1 + this.lateness : Infinity;
  }

  /** The time of the window's next timer, of which closing is the last. */
  nextTimer(window: OpenWindow, kind: TimeKind): number {
    return Math.min(
      (kind === 'event' ? window.event : window.processing)?.next ?? Infinity,
      this.closingTime(window, kind),
    );
  }

  /** Records may still come while the clock shows a window's last moment. */
  dueTime(window: OpenWindow, kind: TimeKind): number {
    const time = this.nextTimer(window, kind);
    return kind === 'processing' && time === lastMomentOf(window) ? time + 1 : time;
  }

  update(window: OpenWindow): void {
    const eventDue = this.dueTime(window, 'event');
    if (!isSoonEnough(window.event?.alarm, eventDue)) this.move(window, 'event', eventDue);
    const clockDue = this.dueTime(window, 'processing');
    if (!isSoonEnough(window.processing?.alarm, clockDue)) this.move(window, 'processing', clockDue);
  }

  cancel(window: OpenWindow): void {
    if (window.event) this.move(window, 'event', Infinity);
    if (window.processing) this.move(window, 'processing', Infinity);
  }

  private move(window: OpenWindow, kind: TimeKind, due: number): void {
    const { key, hash } = this.windows;
    const alarms = kind === 'event' ? this.event : this.processing;
    const timers = timersOf(window, kind);
    if (timers.alarm < Infinity) alarms.cancel(key, hash, timers.alarm);
    timers.alarm = due;
    if (due === Infinity) return;
    alarms.set(key, hash, due, window.start);
    if (kind === 'processing') this.wakeAt(due);
  }
}

/** An alarm with nothing to wait for must go, or it might outlast its window. */
function isSoonEnough(alarm = Infinity, due: number): boolean {
  return alarm === due || (alarm < due && due < Infinity);
}
