import { type Duration, toMilliseconds, UsageError } from '@millrace/core';
import { tokenize } from '../parse/tokens.ts';
import { describeType, quoteName } from '../types/sql-type.ts';
import { literalOf } from './literal.ts';
import { typeNamed } from '../session/create-function.ts';
import type { Present } from './types.ts';

/** A piece of SQL, or a value, which always stays a value. */
export type Operand<T> = Sql<T | null> | T;
export type Condition = Sql<boolean | null>;
export type TypeOf<Given> =
  Given extends Sql<infer T> ? T : Given extends number ? number : Given extends bigint ? bigint : Given;

/** What can stand in SQL as its own text: a table or an expression. */
export abstract class Fragment {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  /** As it is written within other SQL. */
  abstract get embedded(): string;
}

export const textOf = (given: unknown): string => (given instanceof Fragment ? given.embedded : literalOf(given));

/** A statement, or an expression whose values are `T`s. */
export class Sql<T = unknown> extends Fragment {
  declare readonly type?: T;
  private readonly isAtom: boolean;

  constructor(text: string, isAtom = false) {
    super(text);
    this.isAtom = isAtom;
  }

  get embedded(): string {
    return this.isAtom ? this.text : `(${this.text})`;
  }

  eq(other: Operand<T>): Condition {
    return this.infix('=', other);
  }

  ne(other: Operand<T>): Condition {
    return this.infix('<>', other);
  }

  lt(other: Operand<T>): Condition {
    return this.infix('<', other);
  }

  le(other: Operand<T>): Condition {
    return this.infix('<=', other);
  }

  gt(other: Operand<T>): Condition {
    return this.infix('>', other);
  }

  ge(other: Operand<T>): Condition {
    return this.infix('>=', other);
  }

  between(low: Operand<T>, high: Operand<T>): Condition {
    return new Sql(`${this.embedded} BETWEEN ${textOf(low)} AND ${textOf(high)}`);
  }

  in(values: readonly Operand<T>[]): Condition {
    return new Sql(values.length === 0 ? 'FALSE' : `${this.embedded} IN (${values.map(textOf).join(', ')})`);
  }

  like(this: Sql<string | null>, pattern: Operand<string>): Condition {
    return this.infix('LIKE', pattern);
  }

  isNull(): Sql<boolean> {
    return new Sql(`${this.embedded} IS NULL`);
  }

  and(this: Condition, other: Condition): Condition {
    return this.infix('AND', other);
  }

  or(this: Condition, other: Condition): Condition {
    return this.infix('OR', other);
  }

  not(this: Condition): Condition {
    return new Sql(`NOT ${this.embedded}`);
  }

  plus<Other>(other: Other): Sql<T | TypeOf<Other>> {
    return this.infix('+', other);
  }

  minus<Other>(other: Other): Sql<T | TypeOf<Other>> {
    return this.infix('-', other);
  }

  times<Other>(other: Other): Sql<T | TypeOf<Other>> {
    return this.infix('*', other);
  }

  /** As in SQL, whole numbers give a whole number. */
  dividedBy<Other>(other: Other): Sql<T | TypeOf<Other>> {
    return this.infix('/', other);
  }

  cast<const Type extends string>(type: Type): Sql<Present<Type> | (T & null)> {
    return new Sql(`CAST(${this.embedded} AS ${typeText(type)})`, true);
  }

  sum(): Sql<T | null> {
    return call('SUM', this);
  }

  avg(): Sql<T | null> {
    return call('AVG', this);
  }

  min(): Sql<T | null> {
    return call('MIN', this);
  }

  max(): Sql<T | null> {
    return call('MAX', this);
  }

  countDistinct(): Sql<bigint> {
    return new Sql(`COUNT(DISTINCT ${this.embedded})`, true);
  }

  /** For `orderBy`. */
  desc(): Sql<never> {
    return new Sql(`${this.embedded} DESC`, true);
  }

  private infix<Result>(operator: string, other: unknown): Sql<Result> {
    return new Sql(`${this.embedded} ${operator} ${textOf(other)}`);
  }
}

/** Only what parses as a type gets into a statement. */
export const typeText = (type: string): string => describeType(typeNamed(type));

const listOf = (values: readonly unknown[]): string =>
  `(${values.length > 0 ? values.map(textOf).join(', ') : 'SELECT NULL WHERE FALSE'})`;

/** SQL with values, tables and other pieces in it. A value can never become part of the statement's syntax. */
export function sql<T = unknown>(texts: TemplateStringsArray, ...values: unknown[]): Sql<T> {
  const pieces = texts.map((text, i) => text ?? texts.raw[i]);
  // Within quotes or a comment, a value's own quotes would end them.
  const starts = new Set(tokenize(pieces.join(' ? ')).map(({ startOffset }) => startOffset));
  let [text, offset] = [pieces[0], pieces[0].length + 1];
  values.forEach((value, i) => {
    if (!starts.has(offset))
      throw new UsageError(
        `Value ${i + 1} of this sql template is within quotes or a comment. Write it bare: a = \${value}`,
      );
    const isList = Array.isArray(value) && /\bIN\s*$/i.test(pieces[i]);
    text += ` ${isList ? listOf(value) : textOf(value)} ${pieces[i + 1]}`;
    offset += pieces[i + 1].length + ' ? '.length;
  });
  // A comment at its end must not take in what follows it.
  return new Sql(/--|\/\//.test(pieces[pieces.length - 1]) ? `${text}\n` : text);
}

/** The name of a column or table, or one with its qualifiers. */
export function identifier<T = unknown>(...parts: string[]): Sql<T> {
  return new Sql(parts.map(quoteName).join('.'), true);
}

/** A call of any function, built in or your own. */
export function call<T = unknown>(name: string, ...args: unknown[]): Sql<T> {
  return new Sql(`${quoteName(name)}(${args.map(textOf).join(', ')})`, true);
}

export function count(of?: Sql): Sql<bigint> {
  return of ? call('COUNT', of) : new Sql('COUNT(*)', true);
}

/** To add to a timestamp, which keeps its type. */
export function interval(duration: Duration): Sql<never> {
  const milliseconds = toMilliseconds(duration, 'An interval');
  const [days, time] = [Math.floor(milliseconds / 86_400_000), new Date(milliseconds).toISOString().slice(-13, -1)];
  return new Sql(`INTERVAL '${days} ${time}' DAY(6) TO SECOND(3)`, true);
}
