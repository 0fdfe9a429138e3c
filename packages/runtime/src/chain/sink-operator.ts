import type { Operator, OperatorContext, Sink, SinkWriter } from '@millrace/core';
import type { NodeIncidents } from '../subtask/incidents.ts';
import { copyRecord } from './branches.ts';

/** Drives a sink's writer: one call at a time, with the subtask paused while a call is pending. */
export function sinkOperator(
  sink: Sink<unknown>,
  { subtask, parallelism, flow }: OperatorContext,
  incidents: NodeIncidents,
  tally: { written: number },
  writesEachRecord: boolean,
): Operator {
  let writer: SinkWriter<unknown>;
  let pending: Promise<unknown> | undefined;
  let isDirty = false;

  function waitFor(call: PromiseLike<unknown>, onError: (error: unknown) => void): void {
    pending = Promise.resolve(call)
      .catch(onError)
      .finally(() => (pending = undefined));
    flow.waitFor(pending);
  }

  function flush(): void {
    if (!isDirty) return;
    if (pending) return flow.defer(flush);
    isDirty = false;
    try {
      const call = writer.flush?.();
      if (isPending(call)) waitFor(call, incidents.fail);
    } catch (error) {
      incidents.fail(error);
    }
  }

  function awaitWrite(call: PromiseLike<unknown>, record: unknown): void {
    waitFor(call, (error) => {
      tally.written--;
      incidents.reject(error, record);
    });
  }

  waitFor((async () => (writer = await sink.open({ subtask, parallelism })))(), incidents.fail);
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
      tally.written++;
      isDirty = true;
      if (writesEachRecord) flush();
    },
    flush,
    async close() {
      // A writer that is still opening is closed once it is there.
      if (!writer) await pending;
      await (async () => writer?.close?.())().catch(incidents.fail);
    },
  };
}

function isPending(result: unknown): result is PromiseLike<unknown> {
  return typeof (result as Partial<PromiseLike<unknown>> | undefined)?.then === 'function';
}
