// Generates a reader that goes by a type alone, for input whose fields come and go or change their order. It finds each
// name by its length and its bytes, which is slower than knowing what comes next and far quicker than `JSON.parse`.

import { Generator } from '@millrace/core';
import { COMMA, QUOTE } from '../byte-text.ts';
import { endsWithCode } from './compare-bytes.ts';
import type { OwnType } from './json-columns.ts';
import { CLOSE_BRACE, CLOSE_BRACKET, type JsonTokens, OPEN_BRACE, OPEN_BRACKET } from './json-tokens.ts';
import { COLON, convertedCode, passes, skipValue } from './parsed-value.ts';
import { LOCALS, scalarExpression } from './scalar-code.ts';
import type { ShapedReader } from './shaped-reader.ts';

export function generateAnyOrderReader(root: OwnType): ShapedReader {
  const generator = new Generator();
  const bind = (value: unknown): string => generator.bind(value);
  const functions: string[] = [];
  const passing = (byte: number): string => `${bind(passes)}(tokens, ${byte})`;

  /** An expression for the value that starts with `byte`. */
  function value(type: OwnType): string {
    const scalar = scalarExpression(type.quick?.(generator) ?? [], convertedCode(type, generator));
    if (!type.fields && !type.items) return scalar;
    const name = generator.variable();
    const body = type.items ? list(type.items) : object(type);
    functions.push(`function ${name}(tokens) { ${LOCALS} tokens.at++; ${body} }`);
    return `(byte === ${type.items ? OPEN_BRACKET : OPEN_BRACE} ? ${name}(tokens) : ${scalar})`;
  }

  function each(close: number, body: string): string {
    return `if (!${passing(close)}) { do { ${body} } while (${passing(COMMA)}); if (!${passing(close)}) return; }`;
  }

  function list(items: OwnType): string {
    const item = `byte = tokens.peek(); const item = ${value(items)}; if (item === undefined) return; items.push(item);`;
    return `const items = []; ${each(CLOSE_BRACKET, item)} return items;`;
  }

  function object(type: OwnType): string {
    const fields = type.fields!;
    const variables = new Map(Array.from(fields.keys(), (name) => [name, generator.variable()]));
    const skip = `if (!${bind(skipValue)}(tokens)) return;`;
    const byLength = new Map<number, string>();
    for (const name of new Set([...fields.keys(), ...(type.allowed ?? [])])) {
      const [text, to] = [Buffer.from(`${JSON.stringify(name)}:`), variables.get(name)];
      const read = to ? `byte = tokens.peek(); if ((${to} = ${value(fields.get(name)!)}) === undefined) return;` : skip;
      const isName = text.length < 4 ? 'true' : endsWithCode(generator, text);
      byLength.set(text.length, `${byLength.get(text.length) ?? ''} if (${isName}) { ${read} continue; }`);
    }
    const field = `const length = ${bind(passName)}(tokens); at = tokens.at;
      switch (length) { case 0: return; ${Array.from(byLength, ([length, code]) => `case ${length}: ${code} break;`).join('\n')} }
      ${type.allowed ? 'return;' : skip}`;
    const declared = Array.from(
      variables,
      ([name, to]) => `let ${to} = ${fields.get(name)!.mayBeAbsent ? 'null' : 'undefined'};`,
    );
    const needed = [...variables].flatMap(([name, to]) =>
      fields.get(name)!.mayBeAbsent ? [] : `if (${to} === undefined) return;`,
    );
    return `${declared.join('')} ${each(CLOSE_BRACE, field)} ${needed.join('')} return ${type.make!(generator, variables)};`;
  }

  const read = value(root);
  return generator.compile(
    `${functions.join('\n')} return function readJson(tokens) { ${LOCALS} byte = tokens.peek(); return ${read}; }`,
  );
}

/** Gives the bytes of the name with its quotes and colon, or 0 if it has an escape or a space before the colon. */
function passName(tokens: JsonTokens): number {
  if (tokens.peek() !== QUOTE) return 0;
  const start = tokens.at;
  const name = tokens.skipString();
  const isPlain =
    name === true || name === '' || (typeof name === 'string' && Buffer.byteLength(name) + 2 === tokens.at - start);
  return isPlain && tokens.at < tokens.end && tokens.text.bytes[tokens.at] === COLON ? ++tokens.at - start : 0;
}
