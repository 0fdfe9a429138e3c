import { NO_WATERMARK, type OperatorContext } from '@millrace/core';

const FURTHEST = '#furthest';
export const FURTHEST_ENTRY = { [FURTHEST]: { scope: 'union', kind: 'union', version: 1 } } as const;

/** The furthest time that any subtask had reached before a restore. `reached` is asked at each checkpoint. */
export function furthestRestored({ itemsOf }: OperatorContext, reached: () => number): number {
  const furthest: number = Math.max(NO_WATERMARK, ...itemsOf(FURTHEST, () => [Math.max(furthest, reached())]));
  return furthest;
}
