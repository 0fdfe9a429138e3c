import type { DataStream } from '@millrace/api';
import type { Relation } from '../../plan/relation.ts';
import type { Row } from '../../values/row.ts';
import type { GenerateContext } from '../rows.ts';
import { batchAggregate } from './aggregate.ts';
import { batchJoin } from './join.ts';
import { batchOver, batchRank } from './partitions.ts';
import { batchSort } from './sort.ts';

/** For a node that has a `method`. */
export function generateBatch(node: Relation, context: GenerateContext): DataStream<Row> {
  switch (node.kind) {
    case 'aggregate':
      return batchAggregate(node, context);
    case 'regularJoin':
      return batchJoin(node, context);
    case 'sort':
      return batchSort(node, context);
    case 'over':
      return batchOver(node, context);
    case 'rank':
      return batchRank(node, context);
    default:
      throw new Error(`A ${node.kind} node has no operator for batch mode`);
  }
}
