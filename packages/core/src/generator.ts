// The one place where code is made from text.
//
// V8 optimises a call site for the functions and shapes that it has seen there. A loop shared by every user function
// sees them all and stays slow; a loop generated for one chain sees one of each, and inlines it.
//
// Rule: source text comes from this project alone. Whatever comes from a user (a function, a field name, a literal)
// goes through `bind`, and so is data.

let generatedCount = 0;

export class Generator {
  private readonly constants: unknown[] = [];
  private variableCount = 0;

  /** The name by which the generated code sees `value`. */
  bind(value: unknown): string {
    const known = this.constants.indexOf(value);
    return `$${known >= 0 ? known : this.constants.push(value) - 1}`;
  }

  /** A fresh variable name. */
  variable(): string {
    return `_${this.variableCount++}`;
  }

  /** Runs `body` as the body of a function, and gives what it returns. */
  compile<T>(body: string): T {
    const constants = this.constants.map((_, index) => `const $${index} = constants[${index}];`).join('\n');
    // The number makes each text unique: V8 shares what it has learnt between equal texts.
    const source = `'use strict';\n${constants}\n${body}\n//# sourceURL=millrace:generated/${generatedCount++}`;
    // eslint-disable-next-line @typescript-eslint/no-implied-eval
    const build = new Function('constants', source) as (constants: unknown[]) => T;
    return build(this.constants);
  }
}
