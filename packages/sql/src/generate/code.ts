import { Generator } from '@millrace/core';
import type { SqlContext } from '../library.ts';
import type { Call, ColumnId, Expression, Field } from '../plan/expression.ts';
import { SqlError } from '../sql-error.ts';
import type { Value } from '../values/value.ts';

/** The JavaScript for each column that is in reach. Each is cheap, and may be used many times. */
export type Columns = ReadonlyMap<ColumnId, string>;

/** The columns of the `Row` in the variable `row`. Join two with `new Map([...left, ...right])`. */
export function columnsOf(fields: readonly Field[], row: string): Columns {
  return new Map(fields.map(({ id }, position) => [id, `${row}.c${position}`]));
}

/** A new `Row`. */
export function rowCode(op: string | number, values: readonly string[]): string {
  return `{ op: ${op}, ${values.map((value, position) => `c${position}: ${value}`).join(', ')} }`;
}

/** A new `Row` with these fields, which is what a node emits. */
export function outputCode(op: string | number, fields: readonly Field[], columns: Columns): string {
  return rowCode(
    op,
    fields.map((field) => columnCode(field, columns)),
  );
}

/** A key is the one value, or an array of several. */
export function keyCode(values: readonly string[]): string {
  return values.length === 1 ? values[0] : values.length === 0 ? 'null' : `[${values.join(', ')}]`;
}

export function columnCode({ id, name }: Field, columns: Columns): string {
  const code = columns.get(id);
  if (code === undefined) throw new Error(`The plan refers to the column ${name}, which is not in reach`);
  return code;
}

/** Turns expressions into JavaScript. Whatever a user wrote enters it through `bind`. */
export class Code extends Generator {
  readonly context: SqlContext;
  /** The JavaScript for the current watermark, in an operator that keeps track of it. */
  watermark: string | undefined;
  private temporaries: string[] = [];

  constructor(context: SqlContext) {
    super();
    this.context = context;
  }

  /** The source of a function. Call `expression` and `temporary` only within the `body` of one. */
  function(name: string, parameters: string, body: () => string): string {
    const outer = this.temporaries;
    this.temporaries = [];
    const statements = body();
    const declarations = this.temporaries.length > 0 ? `let ${this.temporaries.join(', ')};\n` : '';
    this.temporaries = outer;
    return `function ${name}(${parameters}) {\n${declarations}${statements}\n}`;
  }

  /** Compiles one function. */
  compileFunction<Fn>(name: string, parameters: string, body: () => string): Fn {
    return this.compile(`return ${this.function(name, parameters, body)}`);
  }

  /** A variable that an expression may assign. */
  temporary(): string {
    const name = this.variable();
    this.temporaries.push(name);
    return name;
  }

  /** Its value. That of a condition is true, false or null. */
  expression(expression: Expression, columns: Columns): string {
    if (expression.kind === 'column') return columnCode(expression, columns);
    if (expression.kind === 'literal') return this.value(expression.value);
    return `(${this.call(
      expression,
      expression.args.map((arg) => this.expression(arg, columns)),
    )})`;
  }

  value(value: Value): string {
    // `bind` takes 0 and -0 for the same.
    if (Object.is(value, -0)) return '(-0)';
    return value === null || typeof value === 'boolean' ? String(value) : this.bind(value);
  }

  private call(call: Call, args: readonly string[]): string {
    const fn = this.context.library.scalars.get(call.name);
    if (!fn) throw new SqlError(`The plan calls the function ${call.name}, which is not defined`);
    const apply = (values: readonly string[]): string =>
      fn.code?.(values, call, this) ?? `${this.bind(fn.implement!(call, this.context))}(${values.join(', ')})`;
    if (fn.takesNulls) return apply(args);

    const tests: string[] = [];
    const values = args.map((arg, i) => {
      const given = call.args[i];
      if (given.kind === 'literal' && given.value !== null) return arg;
      const name = this.temporary();
      tests.push(`(${name} = ${arg}) === null`);
      return name;
    });
    return tests.length === 0 ? apply(values) : `${tests.join(' || ')} ? null : (${apply(values)})`;
  }
}
