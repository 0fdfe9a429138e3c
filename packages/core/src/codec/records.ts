// The codec of a stream's records. It learns their shapes as they pass, and generates code for each.
//
// A record is the number of its shape (one byte), its leaves of fixed size, then its other leaves. The list of shapes
// is the layout; it only grows, so the latest layout decodes every earlier record too.

import { Generator } from '../generator.ts';
import { putTogether, takeApart } from '../values/shape-code.ts';
import { type LeafShape, leavesOf, type Shape, shapeOf, widen } from '../values/shape.ts';
import { readValue, writeValue } from './any-value.ts';
import type { ByteReader } from './byte-reader.ts';
import type { ByteWriter } from './byte-writer.ts';
import { writeStaged } from './staged-string.ts';

/** A stream with more variety than this sends its rarer records self-described, as shape 0. */
const MAX_LAYOUT_SIZE = 24;
const MAX_SHAPES_TRIED = 6;

const FIXED: Partial<Record<LeafShape, { type: string; size: number }>> = {
  boolean: { type: 'Uint8', size: 1 },
  int: { type: 'Int32', size: 4 },
  number: { type: 'Float64', size: 8 },
  date: { type: 'Float64', size: 8 },
};

/** Writes nothing and gives false if the record has none of the shapes. A `key` that is a string has just been staged. */
type ShapedWrite = (out: ByteWriter, record: unknown, key?: unknown) => boolean;

export class RecordEncoder {
  /** The layout as JSON: what `recordDecoder` needs. */
  layout = Buffer.from('["any"]');
  private readonly shapes: Shape[] = ['any'];
  /** The shapes worth trying: those that no wider one has replaced. */
  private current: number[] = [];
  private lessonsLeft = MAX_LAYOUT_SIZE;
  /** The first half of `write`. Generated code calls the halves itself, so that V8 can inline this one there. */
  writeShaped: ShapedWrite = () => false;

  /** Throws `UnsupportedValue`. */
  write(out: ByteWriter, record: unknown): void {
    if (!this.writeShaped(out, record)) this.writeMisfit(out, record);
  }

  writeMisfit(out: ByteWriter, record: unknown): void {
    if (this.lessonsLeft > 0 && this.learn(shapeOf(record)) && this.writeShaped(out, record)) return;
    out.uint8(0);
    writeValue(out, record);
  }

  private learn(shape: Shape): boolean {
    this.lessonsLeft--;
    if (shape === 'any') return false;
    const relative = this.current.findIndex((id) => widen(this.shapes[id], shape) !== 'any');
    if (relative < 0 && this.current.length === MAX_SHAPES_TRIED) return false;

    const id = this.shapes.push(relative < 0 ? shape : widen(this.shapes[this.current[relative]], shape)) - 1;
    this.current[relative < 0 ? this.current.length : relative] = id;
    this.layout = Buffer.from(JSON.stringify(this.shapes));
    this.writeShaped = generateWrite(this.shapes, this.current);
    return true;
  }
}

function generateWrite(shapes: readonly Shape[], ids: readonly number[]): ShapedWrite {
  const generator = new Generator();
  const attempts = ids.map((id) => {
    const { code, leaves } = takeApart(generator, shapes[id], 'record', 'break attempt');
    let size = 1;
    let fixed = '';
    let rest = '';
    leavesOf(shapes[id]).forEach((shape, i) => {
      const slot = FIXED[shape];
      if (slot) fixed += `view.set${slot.type}(at + ${size}, ${leaves[i]}, true);\n`;
      else if (shape === 'string') rest += stringCode(generator, leaves[i]);
      else if (shape === 'any') rest += `${generator.bind(writeValue)}(out, ${leaves[i]});\n`;
      size += slot?.size ?? 0;
    });
    return `attempt: {
      ${code}
      const at = out.claim(${size}), view = out.view;
      view.setUint8(at, ${id});
      ${fixed}${rest}
      return true;
    }`;
  });
  return generator.compile(`return function writeRecord(out, record, key) { ${attempts.join('\n')} return false; }`);
}

function stringCode(generator: Generator, text: string): string {
  return `if (typeof key === 'string' && ${text} === key) ${generator.bind(writeStaged)}(out, key); else out.string(${text});\n`;
}

export function recordDecoder(layout: string): (input: ByteReader) => unknown {
  const generator = new Generator();
  const cases = (JSON.parse(layout) as Shape[]).map((shape, id) => {
    let size = 1;
    const leaves = leavesOf(shape).map((leaf) => {
      const slot = FIXED[leaf];
      if (leaf === 'undefined') return leaf;
      if (!slot) return leaf === 'string' ? 'input.string()' : `${generator.bind(readValue)}(input)`;
      size += slot.size;
      return `view.get${slot.type}(at + ${size - slot.size}, true)`;
    });
    // With no call between making an object and filling it, V8 does both in one step.
    const variables = leaves.map(() => generator.variable());
    return `case ${id}: {
      input.position = at + ${size};
      ${leaves.map((leaf, i) => `const ${variables[i]} = ${leaf};`).join('\n')}
      return ${putTogether(generator, shape, variables)};
    }`;
  });
  return generator.compile(`return function readRecord(input) {
    const at = input.position, view = input.view;
    switch (view.getUint8(at)) { ${cases.join('\n')} }
    throw new Error('Encoded record has an unknown shape');
  }`);
}
