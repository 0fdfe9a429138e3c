import type { Bound, WindowAggregate } from '../../plan/aggregates.ts';
import type { KnownWindow } from '../../plan/properties.ts';
import type { Code, Columns } from '../code.ts';
import { windowDeadline } from './clock.ts';

/** A window's columns, for JavaScript that has `start` and `end` in reach. */
export function boundColumns(bounds: WindowAggregate['bounds'], window: KnownWindow, code: Code): Columns {
  const time = `${code.bind(windowDeadline(window, code.context.settings))}(end)`;
  const values: Record<Bound, string> = { start: 'start', end: 'end', time };
  return new Map(bounds.map(({ field, is }) => [field.id, values[is]]));
}
