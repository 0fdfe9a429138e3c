// Values as Java's `toString` gives them, which is how Flink prints rows and names documents.

import { partTypesOf } from '../types/coercion.ts';
import { INT, type SqlType } from '../types/sql-type.ts';
import { momentWriter, timeOfDayText } from '../values/iso-text.ts';
import { textOf } from '../values/text.ts';
import type { Value } from '../values/value.ts';

export function javaText(type: SqlType): (value: Value) => string {
  const write = presentText(type) as (value: Value) => string;
  return (value) => (value === null ? 'null' : write(value));
}

function presentText(type: SqlType): (value: never) => string {
  const parts = partTypesOf(type).map(javaText);
  // Java writes a fraction in groups of three digits, and leaves out the seconds of a local time if they are 0.
  const grouped = (text: string): string =>
    text.replace(/\.(\d+)$/, (_, digits: string) => `.${digits.padEnd(3 * Math.ceil(digits.length / 3), '0')}`);
  const local = (text: string): string => grouped(text).replace(/(?<=\d\d:\d\d):00$/, '');
  switch (type.kind) {
    case 'BOOLEAN':
      return String;
    case 'BINARY':
    case 'VARBINARY':
      return (bytes: string) => `[${Int8Array.from(Buffer.from(bytes, 'latin1')).join(', ')}]`;
    case 'TIME':
      return (time: number) => local(timeOfDayText(time));
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ': {
      const write = momentWriter(type.precision, 'T');
      return type.kind === 'TIMESTAMP' ? (ticks) => local(write(ticks)) : (ticks) => `${grouped(write(ticks))}Z`;
    }
    case 'ARRAY':
      return (values: Value[]) => `[${values.map(parts[0]).join(', ')}]`;
    case 'ROW':
      return (values: Value[]) => `+I[${values.map((value, i) => parts[i](value)).join(', ')}]`;
    case 'MAP':
    case 'MULTISET': {
      const [keyText, valueText = javaText(INT)] = parts;
      return (entries: Value[][]) =>
        `{${entries.map(([key, value]) => `${keyText(key)}=${valueText(value)}`).join(', ')}}`;
    }
    default:
      return textOf(type, 'UTC');
  }
}
