// Kafka deletes by a record's own timestamp, and refuses one far from its clock. So old event times, as in a backfill,
// would have the output deleted within minutes; and the end of a window that the input's end has closed may lie ahead.

import { formatDuration } from '@millrace/core';
import type { TopicRules } from './topic-rules.ts';

/** The latest time that a Date can hold. */
const LAST_TIME = 8.64e15;

/** From the wanted time, or NaN, to the one to write. */
export type Stamper = (wanted: number) => number;

let turnTime = NaN;

/** Reading the clock costs a twentieth of a record. A subtask's turn lasts about a millisecond, so once in each will do. */
function timeOfTurn(): number {
  if (!Number.isNaN(turnTime)) return turnTime;
  queueMicrotask(() => (turnTime = NaN));
  return (turnTime = Date.now());
}

/** Where the topic would not keep a time, `mayReplace` gives the time of writing; else it is an error or the user's wish. */
export function stamper(
  topic: string,
  rules: TopicRules,
  mayReplace: boolean,
  warn: (message: string) => void,
): Stamper {
  // Half of each limit is left for readers, for the wait in a batch, and for clocks that differ.
  const maxBehind = mayReplace ? Math.min(rules.maxBehind, rules.retention) / 2 : rules.maxBehind;
  const maxAhead = mayReplace ? rules.maxAhead / 2 : rules.maxAhead;
  const replacing =
    `Some event times are too old or too far ahead for the topic "${topic}", which would refuse such records or soon ` +
    'delete them, so they get the time of writing as their Kafka timestamp. To keep event times, raise its ' +
    "retention.ms and message.timestamp.after.max.ms; to choose, set timestamp: 'event-time' or 'now'";

  function whyRefused(time: number, now: number): string {
    if (time < 0 || time > LAST_TIME) return 'Kafka takes no such time';
    const [side, limit, name] = time < now ? ['behind', maxBehind, 'before'] : ['ahead of', maxAhead, 'after'];
    return `the topic "${topic}" takes none more than ${formatDuration(limit)} ${side} the clock (message.timestamp.${name}.max.ms)`;
  }

  return (wanted) => {
    const now = timeOfTurn();
    if (Number.isNaN(wanted)) return now;
    if (wanted >= 0 && wanted <= LAST_TIME && now - wanted <= maxBehind && wanted - now <= maxAhead)
      return Math.floor(wanted);
    if (!mayReplace) throw new Error(`The record's timestamp is ${wanted}, and ${whyRefused(wanted, now)}`);
    warn(replacing);
    return now;
  };
}
