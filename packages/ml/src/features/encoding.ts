// How a record becomes a vector. The numbers of its fields come first, and each stage then changes them or adds more.

import { UsageError } from '@millrace/core';
import type { Category } from './fields.ts';

const MAX_FEATURES = 20_000;

export interface Scaling {
  readonly kind: 'scale';
  /** Each feature becomes `(x - offset) / scale`. */
  readonly offsets: readonly number[];
  readonly scales: readonly number[];
}

export interface Products {
  readonly kind: 'products';
  /** For each new feature, the two earlier ones that it is the product of. */
  readonly factors: readonly (readonly [number, number])[];
}

export interface OneHot {
  readonly kind: 'oneHot';
  readonly field: string;
  readonly categories: readonly Category[];
  readonly unknown: 'fail' | 'ignore';
}

export type Stage = Scaling | Products | OneHot;

export interface Encoding {
  /** Those that hold numbers, and how many each has. */
  readonly fields: readonly string[];
  readonly widths: readonly number[];
  readonly stages: readonly Stage[];
  /** Of the resulting features. */
  readonly names: readonly string[];
}

export function plainEncoding(fields: readonly string[], widths: readonly number[]): Encoding {
  requireRoom(countOf(widths), 'The fields have');
  const names = fields.flatMap((field, f) =>
    widths[f] === 1 ? field : Array.from({ length: widths[f] }, (_, i) => `${field}[${i}]`),
  );
  return { fields, widths, stages: [], names };
}

export function countOf(widths: readonly number[]): number {
  return widths.reduce((sum, width) => sum + width, 0);
}

export function withStage(encoding: Encoding, stage: Stage, newNames: readonly string[] = []): Encoding {
  return { ...encoding, stages: [...encoding.stages, stage], names: [...encoding.names, ...newNames] };
}

export function withOneHot(encoding: Encoding, stage: OneHot): Encoding {
  requireRoom(encoding.names.length + stage.categories.length, `oneHot('${stage.field}') gives`);
  const names = stage.categories.map((category) => `${stage.field}=${category}`);
  return withStage(encoding, stage, names);
}

/** The terms are in scikit-learn's order. */
export function withPolynomial(encoding: Encoding, degree: number, interactionOnly: boolean): Encoding {
  const names = [...encoding.names];
  const width = names.length;
  const factors: [number, number][] = [];
  const lastFactors = names.map((_, column) => column);
  for (let power = 2, from = 0; power <= degree; power++) {
    for (const end = names.length; from < end; from++) {
      for (let column = lastFactors[from] + Number(interactionOnly); column < width; column++) {
        factors.push([from, column]);
        lastFactors.push(column);
        requireRoom(names.push(`${names[from]} * ${names[column]}`), `polynomial() of ${width} features gives`);
      }
    }
  }
  return withStage(encoding, { kind: 'products', factors }, names.slice(width));
}

export function requireRoom(featureCount: number, subject: string): void {
  if (featureCount > MAX_FEATURES) throw new UsageError(`${subject} more than ${MAX_FEATURES} features, the limit`);
}
