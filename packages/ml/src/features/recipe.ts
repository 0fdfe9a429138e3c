import { UsageError } from '@millrace/core';
import { type Encoding, type OneHot, withOneHot, withPolynomial } from './encoding.ts';
import type { Category } from './fields.ts';

export interface ScalerStep {
  readonly kind: 'standardScaler' | 'minMaxScaler';
}

export interface OneHotStep extends Omit<OneHot, 'categories'> {
  /** If not listed, they are found in the data. */
  readonly categories: readonly Category[] | undefined;
}

interface PolynomialStep {
  readonly kind: 'polynomial';
  readonly degree: number;
  readonly interactionOnly: boolean;
}

export type RecipeStep = ScalerStep | OneHotStep | PolynomialStep;

export interface Label {
  readonly field: string;
  readonly isClass: boolean;
}

/** A pipeline before it has seen any data. */
export interface Recipe {
  readonly fields: readonly string[];
  readonly steps: readonly RecipeStep[];
}

export function oneHotSteps({ steps }: Recipe): OneHotStep[] {
  return steps.filter((step) => step.kind === 'oneHot');
}

export function isScaler(step: RecipeStep): step is ScalerStep {
  return step.kind === 'standardScaler' || step.kind === 'minMaxScaler';
}

/** `found` are the categories in the data, for a step that lists none. */
export function withStep(encoding: Encoding, step: OneHotStep | PolynomialStep, found: readonly Category[]): Encoding {
  if (step.kind === 'polynomial') return withPolynomial(encoding, step.degree, step.interactionOnly);
  return withOneHot(encoding, { ...step, categories: step.categories ?? found });
}

export function requireUsable(recipe: Recipe, label: Label | undefined): void {
  const used = [...recipe.fields, ...oneHotSteps(recipe).map(({ field }) => field)];
  const repeated = used.find((field, at) => used.indexOf(field) !== at);
  if (used.length === 0) throw new UsageError('The pipeline has no features. Name some fields, or add oneHot()');
  if (repeated !== undefined) throw new UsageError(`The pipeline has the field "${repeated}" twice`);
  if (label && used.includes(label.field))
    throw new UsageError(`"${label.field}" is the label, so it cannot be a feature too`);
}
