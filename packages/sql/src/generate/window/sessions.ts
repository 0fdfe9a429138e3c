// Sessions that keep their rows.

import { libraryWindowStep, type NewStep, session, type WindowContext } from '@millrace/api';
import { canonicalKey, type KeySelector } from '@millrace/core';
import { INSERT, isRetraction, type Row } from '../../values/row.ts';

export interface Session {
  readonly key: unknown;
  readonly start: number;
  readonly end: number;
  /** In order of arrival. */
  readonly rows: readonly Row[];
}

export interface SessionOptions {
  readonly gap: number;
  readonly keyOf: KeySelector;
  /** Given if rows may be taken back, which can shorten a session or split it. */
  readonly wallTimeOf: ((row: Row) => number) | undefined;
}

export function sessionStep(
  { gap, keyOf, wallTimeOf }: SessionOptions,
  resultsOf: (session: Session) => Iterable<Row | undefined>,
): NewStep {
  function* onWindow(
    contents: unknown,
    { key, window }: Pick<WindowContext<unknown>, 'key' | 'window'>,
  ): Iterable<unknown> {
    const rows = contents as Row[];
    const parts = wallTimeOf ? sessionsOf(remaining(rows), gap, wallTimeOf) : [{ ...window, rows }];
    for (const part of parts) yield* resultsOf({ key, ...part });
  }
  return libraryWindowStep(session(gap), keyOf, undefined, { onWindow });
}

function remaining(changes: readonly Row[]): Row[] {
  const textOf = (row: Row): string => canonicalKey({ ...row, op: INSERT });
  const takenBack = new Map<string, number>();
  for (const text of changes.filter(({ op }) => isRetraction(op)).map(textOf))
    takenBack.set(text, (takenBack.get(text) ?? 0) + 1);
  return changes.filter((row) => {
    if (isRetraction(row.op)) return false;
    const times = takenBack.size === 0 ? 0 : (takenBack.get(textOf(row)) ?? 0);
    if (times > 0) takenBack.set(textOf(row), times - 1);
    return times === 0;
  });
}

function sessionsOf(rows: readonly Row[], gap: number, timeOf: (row: Row) => number): Omit<Session, 'key'>[] {
  const sessions: { start: number; end: number; rows: Row[] }[] = [];
  const byTime = new Map<number, Row[]>();
  for (const time of Float64Array.from(rows, timeOf).sort()) {
    if (sessions.length === 0 || time > sessions.at(-1)!.end) sessions.push({ start: time, end: time, rows: [] });
    sessions.at(-1)!.end = time + gap;
    byTime.set(time, sessions.at(-1)!.rows);
  }
  for (const row of rows) byTime.get(timeOf(row))!.push(row);
  return sessions;
}
