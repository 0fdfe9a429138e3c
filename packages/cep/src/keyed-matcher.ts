// A key has a timer for each time at which it has events waiting, and one for its next time limit. Each timer does what
// is due at its own time, so results have the right timestamps and do not depend on how far each watermark moves.

import { inspect } from 'node:util';
import type { LibraryContext, WaitingRoom } from '@millrace/api';
import { NO_ROW, type StateTable, UsageError } from '@millrace/core';
import { type Matcher, type MatcherState, newMatcherState } from './nfa/matcher.ts';

/** About two million partial matches. Some patterns double theirs with each event, and would soon end the process. */
const MAX_CELLS = 2 ** 25;

interface Parts {
  readonly matcher: Matcher;
  readonly table: StateTable<MatcherState>;
  readonly waitingRoom: WaitingRoom;
  readonly timers: 'event' | 'processing';
}

/** One subtask's matcher, which each call of `process` turns to its key, gives some events and brings up to a time. */
export class KeyedMatcher {
  readonly matcher: Matcher;
  context!: LibraryContext;
  /** Of the event or the time limit that the matcher's outcomes are from. */
  time = -Infinity;
  private readonly parts: Parts;
  /** Most events of a key with no state leave it without, so one new state serves for many. */
  private blank = newMatcherState();
  private state = this.blank;
  private hash = 0;
  private row = NO_ROW;
  private oldDeadline = Infinity;
  private events: readonly unknown[] = [];
  private offered = 0;
  private eventTime = -Infinity;
  private limit = -Infinity;

  constructor(parts: Parts) {
    this.parts = parts;
    this.matcher = parts.matcher;
  }

  /** `advance` must follow, until it gives false. It may keep the events. */
  begin(context: LibraryContext, hash: number, events: readonly unknown[], eventTime: number, limit: number): void {
    const { table } = this.parts;
    this.context = context;
    this.hash = hash;
    this.events = events;
    this.offered = 0;
    this.eventTime = eventTime;
    this.limit = limit;
    this.time = -Infinity;
    this.row = table.find(context.key, hash);
    this.state = this.row === NO_ROW ? this.blank : table.borrow(this.row);
    this.oldDeadline = this.state.deadline;
    this.matcher.turnTo(this.state);
  }

  /** Goes on until the matcher has outcomes. If there are no more, it saves the key's state and gives false. */
  advance(): boolean {
    const { matcher, state, events, eventTime, limit } = this;
    while (matcher.outcomes.length === 0) {
      const hasEvent = this.offered < events.length;
      if (state.deadline <= (hasEvent ? eventTime : limit)) {
        this.time = Math.max(this.time, state.deadline);
        matcher.expire(this.time);
      } else if (hasEvent) {
        this.time = eventTime;
        this.offer(events[this.offered++]);
        if (state.cells.length > MAX_CELLS) throw tooManyMatches(this.context.key);
      } else {
        this.save();
        if (state.deadline !== this.oldDeadline) this.moveTimer();
        return false;
      }
    }
    return true;
  }

  private offer(event: unknown): void {
    try {
      this.matcher.offer(event, this.time, this.context.now);
    } catch (error) {
      this.context.reject(error, event);
    }
  }

  private save(): void {
    const { state, row } = this;
    const { table, matcher } = this.parts;
    if (row !== NO_ROW) return matcher.isIdle ? table.remove(row) : table.giveBack(row, state);
    if (!matcher.isIdle) table.insert(this.context.key, this.hash, state);
    if (state.position > 0) this.blank = newMatcherState();
  }

  private moveTimer(): void {
    const { context, oldDeadline, parts } = this;
    const timers = context.timers[parts.timers];
    if (this.state.deadline < Infinity) timers.set(this.state.deadline);
    const isPending = oldDeadline > this.limit && oldDeadline < Infinity;
    if (isPending && !parts.waitingRoom.has(context.key, this.hash, oldDeadline)) timers.delete(oldDeadline);
  }
}

function tooManyMatches(key: unknown): UsageError {
  return new UsageError(
    `The partial matches of the key ${inspect(key)} have passed the limit of ${(MAX_CELLS * 8) / 2 ** 20} MiB. ` +
      'Give the pattern a shorter time limit or stricter conditions. With allowCombinations, each event doubles them',
  );
}
