import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Flow,
  type Operator,
  type OperatorStatus,
  type Sink,
  type SinkContext,
  type SinkWriter,
  UsageError,
  type Wait,
} from '@millrace/core';
import type { NodeIncidents } from '../subtask/incidents.ts';
import { copyRecord } from './branches.ts';

const CLOSE_PATIENCE_MS = 1000;

export interface SinkOptions {
  readonly context: Omit<SinkContext, 'warn' | 'reject'>;
  readonly flow: Flow;
  readonly incidents: NodeIncidents;
  /** Of the records written. */
  readonly tally: { count: number };
  readonly writesEachRecord: boolean;
  readonly onPrepared: (prepared: unknown) => void;
}

/** Drives a sink's writer: one call at a time, with the subtask paused while a call is pending. */
export function sinkOperator(sink: Sink<unknown>, options: SinkOptions): Operator {
  const { context, flow, incidents, tally, writesEachRecord, onPrepared } = options;
  let writer: SinkWriter<unknown>;
  let pending: Promise<unknown> | undefined;
  let waiting: OperatorStatus['waiting'];
  let isDirty = false;

  function waitFor(on: Wait['on'], call: PromiseLike<unknown>, onError: (error: unknown) => void): void {
    waiting = { on, since: flow.now };
    pending = Promise.resolve(call)
      .catch(onError)
      .finally(() => (pending = waiting = undefined));
    flow.waitFor(pending);
  }

  function flush(): void {
    if (!isDirty) return;
    if (pending) return flow.defer(flush);
    isDirty = false;
    try {
      const call = writer.flush?.();
      if (isPending(call)) waitFor('flush', call, incidents.fail);
    } catch (error) {
      incidents.fail(error);
    }
  }

  async function prepare(isLast: boolean): Promise<void> {
    const prepared = await writer.prepare?.(isLast);
    if (prepared === undefined) return;
    if (!sink.commit) throw new UsageError("The sink's writer has prepare(), so the sink needs commit()");
    onPrepared(prepared);
  }

  function awaitWrite(call: PromiseLike<unknown>, record: unknown): void {
    waitFor('write', call, (error) => {
      tally.count--;
      incidents.reject(error, record);
    });
  }

  function reject(error: unknown, record: unknown): void {
    tally.count--;
    incidents.rejectEarlier(error, record);
  }

  const opening = async (): Promise<unknown> =>
    (writer = await sink.open({ ...context, warn: incidents.announce, reject }));
  waitFor('open', opening(), incidents.fail);
  const { borrowsRecords } = sink;
  return {
    record(record, timestamp) {
      const own = borrowsRecords ? record : copyRecord(record, incidents);
      try {
        const call = writer.write(own, timestamp);
        if (call !== undefined && isPending(call)) awaitWrite(call, record);
      } catch (error) {
        return incidents.reject(error, record);
      }
      tally.count++;
      isDirty = true;
      if (writesEachRecord) flush();
    },
    watermark: (watermark) => writer?.watermark?.(watermark),
    flush,
    prepareCommit: (isLast) => void (writer.prepare && waitFor('prepare', prepare(isLast), incidents.fail)),
    status: () => ({ waiting }),
    async close() {
      // A call that never ends may be waiting for the very thing that closing does.
      if (pending) await Promise.race([pending.catch(() => {}), writer ? sleep(CLOSE_PATIENCE_MS) : pending]);
      waiting = { on: 'close', since: flow.now };
      await (async () => writer?.close?.())()
        .catch(incidents.fail)
        .finally(() => (waiting = undefined));
    },
  };
}

function isPending(result: unknown): result is PromiseLike<unknown> {
  return typeof (result as Partial<PromiseLike<unknown>> | undefined)?.then === 'function';
}
