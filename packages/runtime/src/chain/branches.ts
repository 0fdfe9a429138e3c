import { copyValue, explain, type Output, recordCopier } from '@millrace/core';
import type { NodeIncidents } from '../subtask/incidents.ts';

export interface Branch {
  readonly output: Output;
  /** Whether it leaves records as they are, so that they can be shown to another branch afterwards. */
  readonly onlyReads: boolean;
}

/** Sends records every way. Each branch that may change them gets a copy, except the last. */
export function branch(branches: readonly Branch[], incidents: NodeIncidents): Output {
  if (branches.length === 1) return branches[0].output;
  const ordered = branches.toSorted((a, b) => Number(b.onlyReads) - Number(a.onlyReads));
  const copy = recordCopier();
  const record: Output['record'] = (record, timestamp) => {
    for (let i = 0; i < ordered.length; i++) {
      const { output, onlyReads } = ordered[i];
      output.record(onlyReads || i === ordered.length - 1 ? record : copyRecord(record, incidents, copy), timestamp);
    }
  };
  return withSignalsTo(
    ordered.map(({ output }) => output),
    { record },
  );
}

/** An output whose watermarks and idleness go to all of `outputs`. */
export function withSignalsTo(outputs: readonly Output[], { record }: Pick<Output, 'record'>): Output {
  if (outputs.length === 1) return { record, watermark: outputs[0].watermark, idle: outputs[0].idle };
  return {
    record,
    watermark(watermark) {
      for (const output of outputs) output.watermark(watermark);
    },
    idle(isIdle) {
      for (const output of outputs) output.idle(isIdle);
    },
  };
}

export function copyRecord(
  record: unknown,
  incidents: NodeIncidents,
  copy: (value: unknown) => unknown = copyValue,
): unknown {
  try {
    return copy(record);
  } catch (error) {
    return incidents.failOn(explain(error, record), record);
  }
}
