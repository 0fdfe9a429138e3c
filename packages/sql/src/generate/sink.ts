import type { Sink } from '../plan/relation.ts';
import type { GenerateContext } from './rows.ts';

export function generateSink(node: Sink, context: GenerateContext): void {
  context.library.connectorOf(node.table).write!(context.rowsOf(node.inputs[0]), node, context);
}
