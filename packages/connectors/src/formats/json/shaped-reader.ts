// Generates a reader for the shapes that an input has shown. It compares names as numbers, eight bytes at a time, makes
// no string of them nor of an unwanted field, and builds each object in one step.

import { Generator } from '@millrace/core';
import { COMMA, QUOTE, SPACE } from '../byte-text.ts';
import type { Column } from '../columns.ts';
import { objectCode } from '../object-code.ts';
import type { Spelling } from '../values/spelling.ts';
import { endsWithCode } from './compare-bytes.ts';
import { NumberText, toTyped, type FieldType } from './json-columns.ts';
import type { NameTree, ValueShape } from './json-shapes.ts';
import { CLOSE_BRACE, CLOSE_BRACKET, NINE, OPEN_BRACE, OPEN_BRACKET, toName, type JsonTokens } from './json-tokens.ts';
import { convertedCode } from './parsed-value.ts';
import { LOCALS, type Quick, scalarExpression, scanStatements, type Token } from './scalar-code.ts';

/** Gives `undefined`, or throws, for a value that it does not know how to read. */
export type ShapedReader = (tokens: JsonTokens) => unknown;

/** A value is read as its type says, as it is, or not at all. */
type Use = FieldType | 'kept' | 'skipped';

/** How much of the names is compared in the reader itself. More would make it too long to be optimised. */
const INLINE_NAME_BYTES = 640;
/** Likewise for how many strings and numbers it scans itself. */
const INLINE_SCANS = 32;

/** The usual spellings of a scalar, and an expression for any other. */
type Scalar = readonly [quicks: readonly Quick[], general: string];

const plain = (token: Token): Quick => [token, 'true', 'held'];

const UNTYPED_SCALAR: Readonly<Record<'kept' | 'skipped', Scalar>> = {
  kept: [[plain('string'), plain('number')], 'tokens.scalar(byte)'],
  skipped: [
    [plain('skippedString'), plain('skippedNumber')],
    `byte === ${QUOTE} ? tokens.skipString() : tokens.skipScalar(byte)`,
  ],
};

/** `gap` is what is likely to follow each comma and colon. Any other spacing is read too, more slowly. */
export function generateReader(
  root: ValueShape,
  type: FieldType | undefined,
  spelling: Spelling,
  gap: '' | ' ',
): ShapedReader {
  const generator = new Generator();
  const bind = (value: unknown): string => generator.bind(value);
  const functions: string[] = [];
  let inlineBytesLeft = INLINE_NAME_BYTES;
  let scansLeft = INLINE_SCANS;

  /** Statements that read the value that starts with `byte` into `to`. If long, wide records would never be optimised. */
  function value(to: string, shape: ValueShape, use: Use): string {
    const [quicks, general] = typeof use === 'object' ? typedScalar(use) : UNTYPED_SCALAR[use];
    const isScanned = !shape.object && !shape.items && scansLeft > 0;
    const scans = (isScanned ? quicks : [])
      .map((quick) => scanStatements(generator, quick, (made) => `${to} = ${made}; break scanning;`))
      .filter(Boolean);
    scansLeft -= scans.length;
    // What is untyped has general code that is as quick.
    let read = typeof use === 'object' ? scalarExpression(quicks, general) : general;
    if (shape.object && (typeof use === 'string' || 'fields' in use)) {
      read = `byte === ${OPEN_BRACE} ? ${nested(object(shape.object, use, new Map()))} : ${read}`;
    }
    if (shape.items && (typeof use === 'string' || 'items' in use)) {
      read = `byte === ${OPEN_BRACKET} ? ${nested(list(shape.items, use))} : ${read}`;
    }
    return `let ${to}; scanning: { ${scans.join('\n')} if ((${to} = ${read}) === undefined) return; }`;
  }

  /** A call of a function that passes a bracket and goes on with `body`. */
  function nested(body: string): string {
    const name = generator.variable();
    functions.push(`function ${name}(tokens) {
      ${LOCALS} tokens.at++; ${body} }`);
    return `${name}(tokens)`;
  }

  function list(items: ValueShape, use: Use): string {
    return `const items = [];
      byte = tokens.peek();
      while (byte !== ${CLOSE_BRACKET}) {
        if (items.length > 0) { if (byte !== ${COMMA}) return; tokens.at++; byte = tokens.peek(); }
        ${value('item', items, typeof use === 'object' && 'items' in use ? use.items! : use)}
        items.push(item);
        byte = tokens.peek();
      }
      tokens.at++;
      return items;`;
  }

  /** Goes on after the fields whose variables are in `read`. */
  function object(tree: NameTree, use: Use, read: ReadonlyMap<string, string>): string {
    const types = typeof use === 'object' && 'fields' in use ? use.fields : undefined;
    const names = use === 'skipped' || !tree.mayEnd ? [] : [...(types ?? read).keys()];
    const values = names.map((name) => read.get(name) ?? 'null');
    const own = typeof use === 'object' && use.kind === 'own' && tree.mayEnd ? use : undefined;
    const made = own?.make?.(generator, read) ?? objectCode(generator, names, values);
    const branches = Array.from(tree.next, ([name, next]) => {
      const variable = generator.variable();
      return `if (${passName(name, read.size > 0)}) {
        ${value(variable, next.value, types ? (types.get(name) ?? 'skipped') : use)}
        ${object(next.rest, use, new Map(read).set(name, variable))}
      }`;
    });
    const end = `if (tokens.peek() === ${CLOSE_BRACE}) { tokens.at++; return ${made}; }`;
    return `${branches.join('\n')} ${tree.mayEnd ? end : ''} return;`;
  }

  /** An expression that tells whether it passed the name. If so, `byte` starts the value. */
  function passName(name: string, needsComma: boolean): string {
    const call = `(byte = tokens.passName(${bind(toName(name))}, ${needsComma})) >= 0`;
    const usual = Buffer.from(`${needsComma ? `,${gap}` : ''}${JSON.stringify(name)}:${gap}`);
    if (usual.length < 4 || usual.length > inlineBytesLeft) return call;
    inlineBytesLeft -= Math.max(usual.length, 16);
    return `(at = tokens.at + ${usual.length}) < end && ${endsWithCode(generator, usual)} &&
      (byte = view.getUint8(at)) > ${SPACE} ? (tokens.at = at, true) : ${call}`;
  }

  function typedScalar(type: FieldType): Scalar {
    if (type.kind === 'object' || type.kind === 'list') return [[], 'undefined'];
    if (type.kind === 'own') return [type.quick?.(generator) ?? [], convertedCode(type, generator)];
    const quicks: Partial<Record<Column['kind'], Quick[]>> = {
      string: [plain('string')],
      number: [plain('number')],
      integer: [['number', 'Number.isInteger(held)', 'held + 0']],
      boolean: [plain('boolean')],
      timestamp: [[spelling.fromLocal ? 'zonedTime' : 'time', 'true', 'new Date(held)']],
    };
    return [quicks[type.kind] ?? [], `${bind(readTyped)}(tokens, byte, ${bind(type)}, ${bind(spelling)})`];
  }

  const body = value('record', root, type ?? 'kept');
  return generator.compile(
    `${functions.join('\n')} return function readJson(tokens) { ${LOCALS} byte = tokens.peek(); ${body} return record; }`,
  );
}

function readTyped(tokens: JsonTokens, first: number, type: Column, spelling: Spelling): unknown {
  const isNumber = first !== QUOTE && first <= NINE;
  const token = isNumber ? tokens.numberText() : tokens.scalar(first);
  if (token === undefined) return undefined;
  return toTyped(isNumber ? new NumberText(token as string) : token, type, spelling);
}
