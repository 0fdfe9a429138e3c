// The spelling of times that programs use. Its own code is several times faster than `Date`'s, in both directions.

export const DAY_MS = 86_400_000;
export const DAYS_IN_400_YEARS = 146_097;
const DAYS_FROM_YEAR_0_TO_1970 = 719_468;
const MONTH_LENGTHS = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** The day's midnight in UTC, or NaN if there is no such day. January is 1. */
export function midnightOf(year: number, month: number, day: number): number {
  const isLeapDay = month === 2 && day === 29 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  if (!(year >= 0 && month >= 1 && month <= 12 && day >= 1 && (day <= MONTH_LENGTHS[month] || isLeapDay))) return NaN;
  // In years that start in March, the leap day comes last. One more era keeps them positive.
  const years = year + 400 - (month > 2 ? 0 : 1);
  const dayOfYear = (((153 * (month > 2 ? month - 3 : month + 9) + 2) / 5) | 0) + day - 1;
  const days = 365 * years + (years >> 2) - ((years / 100) | 0) + ((years / 400) | 0) + dayOfYear;
  return (days - DAYS_IN_400_YEARS - DAYS_FROM_YEAR_0_TO_1970) * DAY_MS;
}

/** NaN if there is no such time of day. */
export function sinceMidnight(hour: number, minute: number, second: number): number {
  const isValid = hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && second >= 0 && second < 60;
  return isValid ? 1000 * (3600 * hour + 60 * minute + second) : NaN;
}

/** Reads `2024-03-01`, perhaps with `T08:00:00`, `.500` and `Z`. Only the last if `needsZone`. NaN for all else. */
export function readIsoTime(bytes: Uint8Array, start: number, end: number, needsZone: boolean): number {
  const hasZone = end - start >= 20 && bytes[end - 1] === 0x5a;
  const length = end - start - (hasZone ? 1 : 0);
  if ((length !== 10 && length !== 19 && (length < 21 || length > 23)) || (needsZone && !hasZone)) return NaN;
  if (bytes[start + 4] !== 0x2d || bytes[start + 7] !== 0x2d) return NaN;
  const year = 100 * twoDigits(bytes, start) + twoDigits(bytes, start + 2);
  const midnight = midnightOf(year, twoDigits(bytes, start + 5), twoDigits(bytes, start + 8));
  if (length === 10) return midnight;

  const isParted = bytes[start + 10] === 0x54 || bytes[start + 10] === 0x20;
  if (!isParted || bytes[start + 13] !== 0x3a || bytes[start + 16] !== 0x3a) return NaN;
  const time = sinceMidnight(twoDigits(bytes, start + 11), twoDigits(bytes, start + 14), twoDigits(bytes, start + 17));
  if (length === 19) return midnight + time;
  const millis =
    100 * digit(bytes[start + 20]) +
    (length === 23 ? twoDigits(bytes, start + 21) : length === 22 ? 10 * digit(bytes[start + 21]) : 0);
  return bytes[start + 19] === 0x2e && millis >= 0 ? midnight + time + millis : NaN;
}

/** Negative, by more than other digits can make up, for what is no digit. */
function digit(byte: number): number {
  return byte >= 0x30 && byte <= 0x39 ? byte - 0x30 : -100_000;
}

function twoDigits(bytes: Uint8Array, at: number): number {
  return 10 * digit(bytes[at]) + digit(bytes[at + 1]);
}

const last = { day: NaN, prefix: '' };

/** As `toISOString`, which also throws for an invalid time. */
export function writeIsoTime(time: number): string {
  const day = Math.floor(time / DAY_MS);
  if (day !== last.day) {
    last.prefix = new Date(time).toISOString().slice(0, -13);
    last.day = day;
  }
  const millis = (time - day * DAY_MS) | 0;
  const digitAt = (unit: number, base: number): number => 0x30 + (((millis / unit) | 0) % base);
  const hour = (millis / 3_600_000) | 0;
  // prettier-ignore
  return last.prefix + String.fromCharCode(
    0x30 + ((hour / 10) | 0), 0x30 + (hour % 10), 0x3a,
    digitAt(600_000, 6), digitAt(60_000, 10), 0x3a,
    digitAt(10_000, 6), digitAt(1000, 10), 0x2e,
    digitAt(100, 10), digitAt(10, 10), digitAt(1, 10), 0x5a,
  );
}
