// Printed and sampled records come to one form: JSON, with tags such as `{"$bigint":"7"}` for what JSON cannot hold.

const TAGS = new Set(['$date', '$bigint', '$decimal', '$number', '$undefined']);
const MAY_LOSE_DIGITS = /[\d.]{16}|\d[eE]/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/g;
const ZONED_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;
const DEEPEST = 40;

export const collator = new Intl.Collator(undefined, { numeric: true });

/** A date or a timestamp as SQL writes it, which has no zone. It is drawn where the browser's clock would read the same. */
export class WallTime {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

/** `print` writes a string as it is, so a line is text unless it is just what another value would have given. */
export function parseLine(line: string): unknown {
  if (/^-?[1-9]\d{15,}$/.test(line) && !isExact(line)) return { $bigint: line };
  if (/^-?\d/.test(line)) return String(Number(line)) === line ? Number(line) : line;
  if (!/^[[{]/.test(line)) return line;
  try {
    return JSON.parse(MAY_LOSE_DIGITS.test(line) ? line.replace(STRING_OR_NUMBER, tagInexact) : line);
  } catch {
    return line;
  }
}

function tagInexact(token: string): string {
  if (token.startsWith('"') || !MAY_LOSE_DIGITS.test(token) || isExact(token)) return token;
  return `{"${/^-?\d+$/.test(token) ? '$bigint' : '$number'}":"${token}"}`;
}

function isExact(digits: string): boolean {
  return String(Number(digits)) === digits && (!/^-?\d+$/.test(digits) || Number.isSafeInteger(Number(digits)));
}

function tagOf(value: unknown): [tag: string, content: unknown] | undefined {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return undefined;
  const fields = Object.entries(value);
  return fields.length === 1 && TAGS.has(fields[0][0]) && typeof fields[0][1] !== 'object' ? fields[0] : undefined;
}

/** Of an object or an array. */
export function fieldsOf(value: unknown): [string, unknown][] | undefined {
  return typeof value === 'object' && value !== null && !tagOf(value) ? Object.entries(value) : undefined;
}

/** As a cell shows it. */
export function textOf(value: unknown): string {
  if (value instanceof WallTime) return value.text;
  const [tag, content] = tagOf(value) ?? [];
  if (tag === '$date') return String(content);
  return typeof value === 'string' ? value : jsonOf(value);
}

/** Differs for `1` and `"1"`. */
export function jsonOf(value: unknown, depth = 0): string {
  const [tag, content] = tagOf(value) ?? [];
  if (tag === '$undefined') return 'undefined';
  if (tag) return tag === '$date' ? JSON.stringify(content) : String(content);
  const fields = fieldsOf(value);
  if (!fields) return JSON.stringify(value);
  if (depth === DEEPEST) return '…';
  if (Array.isArray(value)) return `[${value.map((item) => jsonOf(item, depth + 1)).join()}]`;
  return `{${fields.map(([name, field]) => `${JSON.stringify(name)}:${jsonOf(field, depth + 1)}`).join()}}`;
}

export function isNumeric(value: unknown): boolean {
  return typeof value === 'number' || ['$bigint', '$decimal', '$number'].includes(tagOf(value)?.[0] ?? '');
}

/** Only if a double holds it exactly. */
export function numberOf(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  const [tag, content] = tagOf(value) ?? [];
  return tag === '$bigint' && Number.isSafeInteger(Number(content)) ? Number(content) : undefined;
}

/** Milliseconds since 1970. Text without a zone is no time: any zone would be a guess. */
export function timeOf(value: unknown): number | undefined {
  if (value instanceof WallTime) {
    const [day, clock = '00:00'] = value.text.split(' ');
    return timeOf(Date.parse(`${day}T${clock}`));
  }
  const written = tagOf(value)?.[0] === '$date' ? textOf(value) : value;
  const time = typeof written === 'string' && ZONED_TIME.test(written) ? Date.parse(written) : numberOf(written);
  return time !== undefined && !Number.isNaN(new Date(time).getTime()) ? time : undefined;
}
