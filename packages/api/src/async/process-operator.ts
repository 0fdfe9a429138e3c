// Each key gets the calls that `process` would make for it, in the same order and with the same watermarks, while
// different keys overlap. A call works on copies of the state, and takes effect within one of the subtask's turns.
//
// A watermark goes on when all tasks before it have finished. Later tasks do not wait for it, except that a late one
// takes effect only once its watermark has gone on, so that its results stay late.

import {
  copyValue,
  END_OF_TIME,
  type KeySelector,
  NO_WATERMARK,
  type Operator,
  type OperatorFactory,
} from '@millrace/core';
import { CallContext, type ProcessScope } from '../process/call-context.ts';
import { Calls, type CallsSpec, type Handler } from '../process/calls.ts';
import { Call } from '../state/call.ts';
import { Attempt, type AttemptContext } from './attempt.ts';
import { Backlog } from './backlog.ts';
import { Caller } from './caller.ts';
import { DueTimers } from './due-timers.ts';
import { Task } from './key-queue.ts';
import type { CallPolicy } from './policy.ts';
import { Pump } from './pump.ts';
import { Queue } from './queue.ts';
import { copyOrigin, keepInput } from './request.ts';
import { keepResults, NO_RESULTS } from './results.ts';

export interface AsyncProcessSpec extends CallsSpec {
  readonly keyOf: KeySelector;
  readonly onRecord: Handler;
  readonly onTimeout: Handler | undefined;
  readonly policy: CallPolicy;
}

/** Records may wait behind their key's call, so that a burst for one key does not stop the others. */
const TASKS_PER_CALL = 10;
/** A slow call holds back every watermark after it, and each is kept for the timers that the call may set. */
const MAX_HELD_WATERMARKS = 1 << 16;

export function asyncProcessOperator(spec: AsyncProcessSpec): OperatorFactory {
  const { keyOf, onRecord, onTimer, onTimeout, policy } = spec;
  return (context, output): Operator => {
    const { flow, clock, reject } = context;
    const calls = new Calls(spec, context, output);
    const backlog = new Backlog(context, policy.capacity, calls.watermark);
    const { watermarks } = backlog;
    const dueTimers = new DueTimers(calls, backlog);
    const scope: ProcessScope = { operator: context, timers: dueTimers.controls, refusals: calls.refusals };
    const settled = new Queue<Task>();
    const lateByStage = new Map<number, Task[]>();
    const asides = new Queue<() => void>();

    const hasRoom = (): boolean => caller.unstartedCount === 0 && backlog.size <= TASKS_PER_CALL * policy.capacity;
    const pump = new Pump(context, output, {
      step,
      isFull: () => !hasRoom() || dueTimers.isCollecting || watermarks.last - watermarks.front >= MAX_HELD_WATERMARKS,
      isEmpty: () => backlog.size === 0,
    });
    const caller = new Caller<Task>(context, policy, {
      givesMany: true,
      invoke: (task, attempt, now) =>
        task.timer
          ? onTimer?.({ ...task.timer }, begin(task, attempt, now))
          : onRecord(copyValue(task.input), begin(task, attempt, now)),
      keep: (results) => keepResults(results ?? NO_RESULTS, 'A function of processAsync'),
      fallBack(task, timeout) {
        if (task.timer || !onTimeout) throw timeout;
        return onTimeout(copyValue(task.input), begin(task, new Attempt(), clock.now()));
      },
      discard: (task) => task.call?.abandon(),
      settled(task) {
        settled.push(task);
        pump.notify();
      },
    });

    function begin(task: Task, attempt: Attempt, now: number): CallContext {
      const call = (task.call = new Call(task.queue.key, task.keyHash, now, true));
      call.isInterleaved = true;
      return new AsyncCallContext(task, calls.states.open(call), scope, attempt);
    }

    function admit(task: Task): void {
      if (backlog.add(task)) caller.submit(task);
    }

    function step(): boolean {
      if (asides.size > 0) asides.shift()!();
      else if (watermarks.advance()) passWatermark();
      else if (settled.size > 0) conclude(settled.shift()!);
      else return caller.startNext() || (hasRoom() && admitTimer());
      return true;
    }

    function admitTimer(): boolean {
      const wasCollecting = dueTimers.isCollecting;
      const task = dueTimers.take();
      if (task) admit(task);
      return task !== undefined || wasCollecting;
    }

    function passWatermark(): void {
      const { front } = watermarks;
      output.watermark(watermarks.at(front));
      if (lateByStage.size === 0) return;
      for (const task of lateByStage.get(front) ?? []) settled.push(task);
      lateByStage.delete(front);
    }

    function conclude(task: Task): void {
      const { stage } = task;
      if (task.status === 'resolved' && stage > watermarks.front && task.timestamp <= watermarks.at(stage)) {
        if (!lateByStage.get(stage)?.push(task)) lateByStage.set(stage, [task]);
        return;
      }
      copyOrigin(task, flow);
      if (task.status === 'failed') reject(task.outcome, task.input);
      else apply(task);
      const next = backlog.finish(task);
      if (next) caller.submit(next);
    }

    function apply(task: Task): void {
      // A timer that an earlier version of the job set may have no function.
      if (!task.call) return;
      try {
        dueTimers.commit(task);
      } catch (error) {
        return reject(error, task.input);
      }
      if (task.call.asides) for (const emit of task.call.asides) asides.push(emit);
      pump.emitAll(task.outcome as unknown[], task.timestamp);
    }

    function takeWatermark(watermark: number): void {
      if (flow.isPaused) return flow.defer(takeWatermark.bind(undefined, watermark));
      if (watermark <= calls.watermark && watermark < END_OF_TIME) return;
      watermarks.push((calls.watermark = watermark));
      dueTimers.watermarkCame();
      if (dueTimers.isCollecting || pump.isClear) pump.run();
      else pump.holdInputIfFull();
    }

    return {
      prefetch: (hashes) => calls.states.prefetch(hashes),
      restored() {
        calls.timers!.event.hasDue(NO_WATERMARK);
        const reached = watermarks.at(watermarks.last);
        if (reached > calls.watermark) dueTimers.watermarkCame();
        calls.watermark = reached;
        for (const { current } of backlog.queues()) caller.enqueue(current!);
        if (watermarks.at(0) > NO_WATERMARK) output.watermark(watermarks.at(0));
        context.wakeAt(flow.now);
        pump.run();
      },
      record(record, timestamp) {
        let input: unknown;
        let key: unknown;
        try {
          input = keepInput(record);
          key = copyValue(keyOf(record));
        } catch (error) {
          return reject(error, record);
        }
        const queue = backlog.queueOf(key, flow.keyHash);
        admit(new Task(queue, watermarks.last, undefined, input, timestamp, calls.watermarkOf(flow.keyHash), flow));
        pump.holdInputIfFull();
      },
      watermark: takeWatermark,
      status: () => ({ ...calls.status(), ...caller.status() }),
      isWorking: () => !pump.isClear,
      idle: pump.idle,
      wake() {
        dueTimers.clockReached(flow.now);
        flow.drive(calls.states.sweep()[Symbol.iterator]());
        flow.inOrder(pump.run);
      },
      finish() {
        dueTimers.clockReached(-Infinity);
        pump.finish();
      },
      close() {
        caller.close();
        for (const { current } of backlog.queues()) current!.call?.abandon();
      },
    };
  };
}

class AsyncCallContext extends CallContext implements AttemptContext {
  readonly attempt: number;
  readonly #attempt: Attempt;

  constructor({ call, timestamp, watermark, attempts }: Task, state: object, scope: ProcessScope, attempt: Attempt) {
    super(call!, state, timestamp, watermark, scope);
    this.attempt = attempts;
    this.#attempt = attempt;
  }

  get signal(): AbortSignal {
    return this.#attempt.signal;
  }
}
