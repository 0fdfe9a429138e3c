import type { DataStream } from '@millrace/api';
import type { Scan } from '../plan/relation.ts';
import type { Row } from '../values/row.ts';
import type { GenerateContext } from './rows.ts';

export function generateScan(node: Scan, context: GenerateContext): DataStream<Row> {
  return context.library.connectorOf(node.table).read!(node, context);
}
