import type { Dialect, Parameter } from './dialect.ts';
import type { Column } from './table.ts';

export type Comparison = '=' | '<' | '<=' | '>' | '>=';

/** Writes the parts of one statement, and gathers its parameters. The parts must stand in the order of the calls. */
export class Clauses {
  readonly parameters: Parameter[];
  private readonly dialect: Dialect;

  constructor(dialect: Dialect, first: readonly Parameter[] = []) {
    this.dialect = dialect;
    this.parameters = [...first];
  }

  names(columns: readonly Column[]): string {
    return columns.map(({ name }) => this.dialect.quote(name)).join(', ');
  }

  compare(column: Column, operator: Comparison, value: unknown): string {
    return `${this.names([column])} ${operator} ${this.values([column], [value])}`;
  }

  equal(key: readonly Column[], values: readonly unknown[]): string {
    return `(${key.map((column, at) => this.compare(column, '=', values[at])).join(' AND ')})`;
  }

  oneOf(key: readonly Column[], keys: readonly (readonly unknown[])[]): string {
    if (key.length > 1) return keys.map((values) => this.equal(key, values)).join(' OR ');
    return `${this.names(key)} IN (${keys.map((values) => this.values(key, values)).join(', ')})`;
  }

  /** In the order of the key. */
  after(key: readonly Column[], values: readonly unknown[]): string {
    if (this.dialect.comparesRows) return `(${this.names(key)}) > (${this.values(key, values)})`;
    const ways = key.map((column, at) =>
      [...(at > 0 ? [this.equal(key.slice(0, at), values)] : []), this.compare(column, '>', values[at])].join(' AND '),
    );
    return `(${ways.join(' OR ')})`;
  }

  private values(columns: readonly Column[], values: readonly unknown[]): string {
    return columns.map((column, at) => this.dialect.bind(this.parameters, column, values[at])).join(', ');
  }
}

export function where(conditions: readonly string[]): string {
  return conditions.length === 0 ? '' : `WHERE ${conditions.join(' AND ')}`;
}

/** Repeats the last up to a power of two, so that few different statements have to be prepared. */
export function padded<Item>(items: readonly Item[]): Item[] {
  const length = 2 ** Math.ceil(Math.log2(items.length));
  return Array.from({ length }, (_, at) => items[Math.min(at, items.length - 1)]);
}
