// What the values of a column have looked like, and the type that holds them all.

import { isPlainObject, NumberText, USUALLY_MISSING, ValueFault } from '@millrace/connectors/formats';
import {
  BIGINT,
  BOOLEAN,
  DATE,
  decimalType,
  DOUBLE,
  MAX_DECIMAL_PRECISION,
  type RowField,
  type SqlType,
  STRING,
} from '../../types/sql-type.ts';
import { textReader } from '../formats/text-values.ts';

const NUMBER = /^-?(0|[1-9]\d*)(?:[.,](\d+))?([eE][+-]?\d+)?$/;
const DAY = /^\d{4}-\d\d-\d\d$/;
const MOMENT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.(\d{1,9}))?)?(Z|[+-]\d\d(?::?\d\d)?)?$/;
/** A double holds so many, and a program that prints one needs no more. */
const DOUBLE_DIGITS = 17;
/** With more, the names of an object are likely to be data. */
const MAX_ROW_FIELDS = 200;
const readMoment = textReader(
  { kind: 'TIMESTAMP_LTZ', precision: 9, nullable: true },
  { spelling: {}, timeZone: 'UTC' },
);

type Kind = 'boolean' | 'whole' | 'fraction' | 'date' | 'local' | 'instant' | 'text' | 'list' | 'object';

export class Seen {
  private readonly kinds = new Set<Kind>();
  private wholeDigits = 0;
  private scale = 0;
  private needsDecimal = false;
  private hasExponent = false;
  private isBeyondBigint = false;
  private items: Seen | undefined;
  private readonly members = new Map<string, Seen>();

  /** A field of CSV. */
  addText(text: string, mayHaveDecimalComma: boolean): void {
    if (text === '' || text === '\\N' || USUALLY_MISSING.test(text)) return;
    if (/^(?:true|false)$/i.test(text)) this.kinds.add('boolean');
    else if (NUMBER.test(text) && (mayHaveDecimalComma || !text.includes(','))) this.addNumber(text);
    else this.addString(text);
  }

  addJson(value: unknown): void {
    if (typeof value === 'string') this.addString(value);
    else if (typeof value === 'boolean') this.kinds.add('boolean');
    else if (value instanceof NumberText) this.addNumber(value.text);
    else if (Array.isArray(value)) {
      this.kinds.add('list');
      this.items ??= new Seen();
      for (const item of value) this.items.addJson(item);
    } else if (isPlainObject(value)) {
      this.kinds.add('object');
      for (const [name, field] of Object.entries(value)) this.member(name).addJson(field);
    }
  }

  member(name: string): Seen {
    return this.members.get(name) ?? this.members.set(name, new Seen()).get(name)!;
  }

  fields(): RowField[] {
    return Array.from(this.members, ([name, seen]) => ({ name, type: seen.type() }));
  }

  /** STRING holds whatever no other type does. */
  private type(): SqlType {
    const are = (...kinds: Kind[]): boolean =>
      this.kinds.size > 0 && [...this.kinds].every((kind) => kinds.includes(kind));
    const precision = this.scale <= 3 ? 3 : this.scale <= 6 ? 6 : 9;
    if (are('boolean')) return BOOLEAN;
    if (are('whole') && !this.isBeyondBigint) return BIGINT;
    if (are('whole', 'fraction')) {
      if (!this.needsDecimal) return DOUBLE;
      const fits = !this.hasExponent && this.wholeDigits + this.scale <= MAX_DECIMAL_PRECISION;
      return fits ? decimalType(MAX_DECIMAL_PRECISION, this.scale) : STRING;
    }
    if (are('date')) return DATE;
    if (are('date', 'local')) return { kind: 'TIMESTAMP', precision, nullable: true };
    if (are('instant')) return { kind: 'TIMESTAMP_LTZ', precision, nullable: true };
    if (are('list')) return { kind: 'ARRAY', element: this.items!.type(), nullable: true };
    if (!are('object') || this.members.size === 0) return STRING;
    return this.members.size > MAX_ROW_FIELDS
      ? { kind: 'MAP', key: STRING, value: STRING, nullable: true }
      : { kind: 'ROW', fields: this.fields(), nullable: true };
  }

  private addNumber(text: string): void {
    const [, whole, fraction = '', exponent] = NUMBER.exec(text)!;
    const isWhole = fraction === '' && exponent === undefined;
    this.kinds.add(isWhole ? 'whole' : 'fraction');
    this.wholeDigits = Math.max(this.wholeDigits, whole.length);
    this.scale = Math.max(this.scale, fraction.length);
    this.hasExponent ||= exponent !== undefined;
    this.isBeyondBigint ||=
      isWhole && whole.length > 18 && (whole.length > 19 || BigInt.asIntN(64, BigInt(text)) !== BigInt(text));
    this.needsDecimal ||= isWhole
      ? !Number.isSafeInteger(Number(text))
      : (whole + fraction).replace(/^0+/, '').length > DOUBLE_DIGITS;
  }

  private addString(text: string): void {
    if (this.kinds.has('text')) return;
    const [moment, fraction = '', zone] = MOMENT.exec(text) ?? [];
    const isTime = (moment !== undefined || DAY.test(text)) && !(readMoment(text) instanceof ValueFault);
    this.kinds.add(!isTime ? 'text' : moment === undefined ? 'date' : zone === undefined ? 'local' : 'instant');
    this.scale = Math.max(this.scale, fraction.length);
  }
}
