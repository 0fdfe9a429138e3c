import type { DataStream } from '@millrace/api';
import { toFailure, UsageError } from '@millrace/core';
import { type Conclusion, pass } from '../dataflow/pass.ts';
import type { Block } from './blocks.ts';
import { Encoder } from './encoder.ts';
import type { Encoding } from './encoding.ts';

interface RowSumming<Total> {
  /** `features` is good for this call only. */
  add(features: Float64Array, block: Block, row: number): void;
  total(): Total;
}

interface RowPass<Given, Total, Result> extends Conclusion<Given, Total, Result> {
  start(given: Given): RowSumming<Total>;
}

/** A pass over the records' features. They are worked out anew each time, since one-hot ones are large to store. */
export function rowPass<Given extends { readonly encoding: Encoding }, Total, Result>(
  blocks: DataStream<Block>,
  given: DataStream<Given>,
  spec: RowPass<Given, Total, Result>,
): DataStream<Result> {
  return pass<Block, Total, Result, Given>(blocks, given, {
    ...spec,
    isInternal: true,
    start(value) {
      const encoder = new Encoder(value.encoding);
      const summing = spec.start(value);
      return {
        add(block) {
          const { numbers, categories, rows } = block;
          const categoryCount = categories.length / rows;
          try {
            for (let row = 0; row < rows; row++)
              summing.add(encoder.ofRow(numbers, row, categories, row * categoryCount), block, row);
          } catch (error) {
            throw new UsageError(toFailure(error).message);
          }
        },
        total: () => summing.total(),
      };
    },
  });
}
