// The first pass: how long the vectors are, and which categories and classes there are.

import type { DataStream } from '@millrace/api';
import { UsageError } from '@millrace/core';
import { pass } from '../dataflow/pass.ts';
import type { Block } from './blocks.ts';
import { type Encoding, plainEncoding, requireRoom } from './encoding.ts';
import { type Category, compareCategories, show, wrongWidth } from './fields.ts';
import { type Label, oneHotSteps, type Recipe } from './recipe.ts';

export const MAX_CLASSES = 1000;

export interface Survey {
  readonly encoding: Encoding;
  /** By field. */
  readonly categories: ReadonlyMap<string, readonly Category[]>;
  /** Empty unless the label is a class. */
  readonly classes: readonly Category[];
  /** Of a label that is a number. */
  readonly meanLabel: number;
  readonly count: number;
}

interface Seen {
  widths: readonly number[] | undefined;
  readonly categories: Set<Category>[];
  readonly classes: Set<Category>;
  labelSum: number;
  count: number;
}

export function survey(blocks: DataStream<Block>, recipe: Recipe, label: Label | undefined): DataStream<Survey> {
  const oneHots = oneHotSteps(recipe);

  function note(seen: Seen, widths: readonly number[], count: number): Seen {
    const expected = (seen.widths ??= widths);
    const at = widths.findIndex((width, f) => width !== expected[f]);
    if (at >= 0) throw new UsageError(wrongWidth(recipe.fields[at], widths[at], expected[at]).message);
    oneHots.forEach(({ field }, i) => requireRoom(seen.categories[i].size, `oneHot('${field}') gives`));
    if (seen.classes.size > MAX_CLASSES)
      throw new UsageError(`The label "${label!.field}" has more than ${MAX_CLASSES} classes. Is it a quantity?`);
    seen.count += count;
    return seen;
  }

  return pass<Block, Seen, Survey>(blocks, undefined, {
    name: 'Survey',
    start() {
      const sets = oneHots.map(() => new Set<Category>());
      const seen: Seen = { widths: undefined, categories: sets, classes: new Set(), labelSum: 0, count: 0 };
      return {
        add({ widths, categories, labels, rows }) {
          for (let i = 0; i < categories.length; i++)
            if (!oneHots[i % sets.length].categories) sets[i % sets.length].add(categories[i]);
          if (label?.isClass) for (const value of labels) seen.classes.add(value);
          else for (const value of labels) seen.labelSum += value as number;
          note(seen, widths, rows);
        },
        total: () => seen,
      };
    },
    merge(a, b) {
      b.categories.forEach((set, i) => set.forEach((category) => a.categories[i].add(category)));
      for (const value of b.classes) a.classes.add(value);
      a.labelSum += b.labelSum;
      return note(a, b.widths!, b.count);
    },
    conclude({ widths, categories, classes, labelSum, count }) {
      if (classes.size === 1) {
        const only = show([...classes][0]);
        throw new UsageError(
          `The label "${label!.field}" is ${only} in every record. There must be two classes or more`,
        );
      }
      return {
        encoding: plainEncoding(recipe.fields, widths!),
        categories: new Map(oneHots.map(({ field }, i) => [field, [...categories[i]].sort(compareCategories)])),
        classes: [...classes].sort(compareCategories),
        meanLabel: labelSum / count,
        count,
      };
    },
  });
}
