// Training reads its data many times, so the records are checked once, and packed into blocks that decode as a copy.

import type { DataStream } from '@millrace/api';
import { hashKey } from '@millrace/core';
import { eachPartition } from '../dataflow/partitions.ts';
import { countOf, requireRoom } from './encoding.ts';
import { type Category, categoryOf, numberOf, readNumbers, widthsOf } from './fields.ts';
import { type Label, oneHotSteps, type Recipe } from './recipe.ts';

const BLOCK_VALUES = 2048;

export interface Block {
  readonly widths: readonly number[];
  /** These two go row by row. */
  readonly numbers: Float64Array;
  readonly categories: Category[];
  /** Empty if the pipeline has no label. */
  readonly labels: Category[];
  rows: number;
}

export function toBlocks<T>(records: DataStream<T>, recipe: Recipe, label: Label | undefined): DataStream<Block> {
  const { fields } = recipe;
  const categoryFields = oneHotSteps(recipe).map(({ field }) => field);
  const labelOf = label?.isClass ? categoryOf : numberOf;
  const blocks = eachPartition<T, never, Block>(records, {
    name: 'Read features',
    begin(_, emit) {
      let block: Block | undefined;
      let width = 0;
      let capacity = 0;

      function open(widths: readonly number[]): Block {
        requireRoom((width = countOf(widths)), 'The fields have');
        capacity = Math.ceil(BLOCK_VALUES / (width + categoryFields.length));
        return { widths, numbers: new Float64Array(capacity * width), categories: [], labels: [], rows: 0 };
      }

      return {
        add(record) {
          block ??= open(widthsOf(record, fields));
          readNumbers(record, fields, block.widths, block.numbers, block.rows * width);
          for (const field of categoryFields) block.categories.push(categoryOf(record, field));
          if (label) block.labels.push(labelOf(record, label.field));
          if (++block.rows < capacity) return;
          emit(block);
          block = open(block.widths);
        },
        end: () => void (block?.rows && emit(block)),
      };
    },
  });
  return blocks.rebalance();
}

/** Of the fields as they were read: scaled features differ by rounding from one parallelism to another. */
export function hashOfRow({ numbers, widths, categories, labels, rows }: Block, row: number): number {
  const [width, categoryCount] = [countOf(widths), categories.length / rows];
  let hash = hashKey(labels[row]);
  for (let i = 0; i < width; i++) hash = hashKey(hash) ^ hashKey(numbers[row * width + i]);
  for (let i = 0; i < categoryCount; i++) hash = hashKey(hash) ^ hashKey(categories[row * categoryCount + i]);
  return hash;
}
