import type { Sink } from '@millrace/core';

/** A sink that receives every record and keeps none. */
export function discard<T = unknown>(): Sink<T> {
  return { name: 'discard', borrowsRecords: true, open: () => ({ write() {} }) };
}
