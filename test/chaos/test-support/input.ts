import type { Random } from './random.ts';

export interface Row {
  id: number;
  key: string;
  time: number;
  /** It is read only once the gate has reached this step. */
  step: number;
  isLate?: boolean;
  isBad?: boolean;
}

const EVENTS_PER_STEP = 150;
const ORDER_FILES = 6;
const START = Date.UTC(2020, 0, 1);

export function generateInput(steps: number, random: Random) {
  const row = (id: number, position: number): Row => ({
    id,
    key: `key ${random.below(40)}`,
    time: START + position * 10 - random.below(200),
    step: Math.floor(position / EVENTS_PER_STEP),
  });
  const total = steps * EVENTS_PER_STEP;
  // Many are late, so that the first record after a restore often is, and would reopen a window if it could.
  const events = Array.from({ length: total }, (_, id) => row(id, id)).map((event) =>
    event.id > 50 && random.below(5) === 0 ? { ...event, time: event.time - 1600, isLate: true } : event,
  );
  // Each file covers a third of the time, and they overlap.
  const orderFiles = Array.from({ length: ORDER_FILES }, (_, file) =>
    Array.from({ length: Math.floor(total / 12) }, (_, index) => ({
      ...row(file * total + index, Math.floor((file * total) / 8) + index * 4),
      isBad: random.below(50) === 0,
    })),
  );
  const lines = (rows: Row[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
  const files = Object.fromEntries(orderFiles.map((rows, file) => [`orders/${file}.jsonl`, lines(rows)]));
  return { events, orders: orderFiles.flat(), files: { ...files, 'events.jsonl': lines(events) } };
}
