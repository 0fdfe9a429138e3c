// Requests are kept in the order of arrival, each with the watermark that came before it. The output's watermark is
// that of the oldest, so watermarks need no queue and never pass a request.
//
// Without order, a result goes on as soon as it is there, also ahead of earlier watermarks. Only that of a late record
// waits for its watermark, so that it stays late.

import {
  copyIfPossible,
  copyValue,
  NO_WATERMARK,
  type Operator,
  type OperatorContext,
  type OperatorFactory,
} from '@millrace/core';
import type { Attempt, AttemptContext } from './attempt.ts';
import { Caller } from './caller.ts';
import type { CallPolicy } from './policy.ts';
import { Pump } from './pump.ts';
import { Queue } from './queue.ts';
import {
  copyOrigin,
  keepInput,
  ownRequests,
  Request,
  REQUESTS,
  type SavedRequest,
  type SavedSubtask,
} from './request.ts';
import { keepResults } from './results.ts';

export interface AsyncContext<Opened> extends AttemptContext {
  /** What `open` returned. */
  readonly opened: Opened;
  /** The record's event time, if it has one. */
  readonly timestamp: number | undefined;
  readonly subtask: number;
}

export interface MapSpec {
  readonly onRecord: (record: unknown, context: AsyncContext<unknown>) => unknown;
  readonly onTimeout: ((record: unknown) => unknown) | undefined;
  readonly givesMany: boolean;
  readonly isOrdered: boolean;
  readonly policy: CallPolicy;
}

interface Saved extends SavedSubtask<SavedRequest> {
  /** The one after the last request. */
  readonly watermark: number;
}

class LinkedRequest extends Request {
  older: LinkedRequest | undefined = undefined;
  newer: LinkedRequest | undefined = undefined;
}

export function mapOperator({ onRecord, onTimeout, givesMany, isOrdered, policy }: MapSpec): OperatorFactory {
  return (context, output): Operator => {
    const { flow, reject, subtask, parallelism } = context;
    /** Those that need not wait until they are the oldest. */
    const overtaking = new Queue<LinkedRequest>();
    const time = { input: NO_WATERMARK, output: NO_WATERMARK };
    let oldest: LinkedRequest | undefined;
    let newest: LinkedRequest | undefined;
    let count = 0;

    // The input is held only by a record that does not fit, so that a checkpoint can pass a step that is just full.
    const pump = new Pump(context, output, { step, isFull: () => count > policy.capacity, isEmpty: () => !oldest });
    const caller = new Caller<LinkedRequest>(context, policy, {
      givesMany,
      invoke: (request, attempt) => onRecord(copyValue(request.input), new MapContext(context, request, attempt)),
      keep: givesMany ? (results) => keepResults(results, "flatMapAsync's function") : copyIfPossible,
      fallBack(request, timeout) {
        if (!onTimeout) throw timeout;
        return onTimeout(copyValue(request.input));
      },
      settled(request) {
        const staysBehind = isOrdered || (request.timestamp <= request.watermark && request.watermark > time.output);
        if (!staysBehind || request.status === 'failed') overtaking.push(request);
        else if (request !== oldest) return;
        pump.notify();
      },
    });

    function append(request: LinkedRequest): LinkedRequest {
      request.older = newest;
      if (newest) newest.newer = request;
      else oldest = request;
      count++;
      return (newest = request);
    }

    function remove(request: LinkedRequest): void {
      const { older, newer } = request;
      // A dead request in the old generation would otherwise keep all newer ones alive until a full collection.
      request.older = request.newer = undefined;
      if (older) older.newer = newer;
      else oldest = newer;
      if (newer) newer.older = older;
      else newest = older;
      count--;
    }

    function passWatermark(): boolean {
      const watermark = oldest ? oldest.watermark : time.input;
      if (watermark <= time.output) return false;
      output.watermark((time.output = watermark));
      return true;
    }

    function step(): boolean {
      if (passWatermark()) return true;
      const request = overtaking.shift() ?? oldest;
      if (request === undefined || request.status === 'open')
        return count - caller.unstartedCount < policy.capacity && caller.startNext();
      remove(request);
      copyOrigin(request, flow);
      if (request.status === 'failed') reject(request.outcome, request.input);
      else if (givesMany) pump.emitAll(request.outcome as unknown[], request.timestamp);
      else output.record(request.outcome, request.timestamp);
      return true;
    }

    function save(): Saved[] {
      const requests: SavedRequest[] = [];
      for (let request = oldest; request; request = request.newer) requests.push(request.save());
      return oldest ? [{ subtask, parallelism, requests, watermark: time.input }] : [];
    }

    // Now, because the step before may send its watermark before `restored` is called here.
    for (const saved of context.itemsOf(REQUESTS, save)) {
      // After a rescale, this subtask's input may be behind the one that those watermarks were true of.
      const keepsTime = saved.parallelism === parallelism && saved.subtask === subtask;
      if (keepsTime) time.input = saved.watermark;
      for (const request of ownRequests(saved, context)) {
        const watermark = keepsTime ? request.watermark : NO_WATERMARK;
        caller.enqueue(append(new LinkedRequest(request.input, request.timestamp, watermark, request)));
      }
    }

    return {
      record(record, timestamp) {
        let input: unknown;
        try {
          input = keepInput(record);
        } catch (error) {
          return reject(error, record);
        }
        const request = append(new LinkedRequest(input, timestamp, time.input, flow));
        if (count > policy.capacity) caller.enqueue(request);
        else caller.submit(request);
        pump.holdInputIfFull();
      },
      watermark(watermark) {
        time.input = Math.max(time.input, watermark);
        if (pump.isClear) passWatermark();
      },
      status: () => caller.status(),
      isWorking: () => !pump.isClear,
      idle: pump.idle,
      restored: pump.run,
      wake: pump.run,
      finish: pump.finish,
      close: () => caller.close(),
    };
  };
}

class MapContext implements AsyncContext<unknown> {
  readonly attempt: number;
  readonly opened: unknown;
  readonly timestamp: number | undefined;
  readonly subtask: number;
  readonly #attempt: Attempt;

  constructor({ opened, subtask }: OperatorContext, { attempts, timestamp }: Request, attempt: Attempt) {
    this.attempt = attempts;
    this.opened = opened.value;
    this.timestamp = Number.isNaN(timestamp) ? undefined : timestamp;
    this.subtask = subtask;
    this.#attempt = attempt;
  }

  get signal(): AbortSignal {
    return this.#attempt.signal;
  }
}
