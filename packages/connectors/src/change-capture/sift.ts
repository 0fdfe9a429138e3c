import type { DatabaseRow } from '../database/table.ts';
import type { Capture, Key, LogEntry, LoggedChange } from './capture.ts';
import { newsFor, type Part } from './progress.ts';

/** For each entry, what the copy lacks of it. Of an update that changes the key, that may be only one of the rows. */
export async function sift(
  entries: readonly LogEntry[],
  parts: readonly Part[],
  capture: Capture,
): Promise<(LoggedChange | undefined)[]> {
  const verdicts = entries.map((entry) => (entry.kind === 'position' ? 'none' : newsFor(parts, entry.transaction)));
  const pairs = entries.flatMap((entry, at): [Key, Key][] => {
    const news = verdicts[at];
    if (entry.kind !== 'row' || typeof news === 'string') return [];
    return [entry.before, entry.after].flatMap((row): [Key, Key][] => (row ? [[capture.keyOf(row), news.upTo]] : []));
  });
  const areNews = pairs.length > 0 ? await capture.areInOrder(pairs) : [];
  let next = 0;
  const ifNews = (row: DatabaseRow | undefined): DatabaseRow | undefined => (row && areNews[next++] ? row : undefined);
  return entries.map((entry, at) => {
    if (entry.kind === 'position' || verdicts[at] === 'none') return undefined;
    if (entry.kind === 'truncate' || verdicts[at] === 'all') return entry;
    const [before, after] = [ifNews(entry.before), ifNews(entry.after)];
    return (before ?? after) && { ...entry, before, after };
  });
}
