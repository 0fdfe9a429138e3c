import type { SqlContext } from '../library.ts';
import { nodesOf, type Relation, rewriteUp, type Sink } from '../plan/relation.ts';
import { placed } from '../validate/calls.ts';
import { AGGREGATE_RULES } from './aggregates.ts';
import { inBatchMode } from './batch/batch.ts';
import { JOIN_RULES } from './joins.ts';
import { ORDER_RULES } from './orders.ts';
import { pruneColumns } from './prune.ts';
import { pushFilters } from './push-filters.ts';
import type { Rules } from './rules.ts';
import { pushIntoScans } from './scan-filters.ts';
import { TABLE_RULES } from './tables.ts';

const RULES: readonly Rules[] = [TABLE_RULES, JOIN_RULES, AGGREGATE_RULES, ORDER_RULES];

/** The plan as it will run. Throws a `SqlError` for one that cannot. */
export function optimise(sinks: readonly Sink[], context: SqlContext): Sink[] {
  const rewrite = (given: Relation): Relation =>
    RULES.reduce((node, rules) => placed(node.at, () => rules.rewrite(node, context)), given);
  const rewritten = sinks.map((sink) => rewriteUp(pushFilters(sink, context), rewrite) as Sink);
  // A filter that a watermark held up can go on once that is pruned.
  const narrow = pruneColumns(rewritten).map((sink) => pushBelowProjections(sink, context));
  const inMode = context.settings.isBatch ? narrow.map((sink) => inBatchMode(sink, context)) : narrow;
  const pruned = pushIntoScans(pruneColumns(inMode));
  for (const node of pruned.flatMap(nodesOf))
    for (const rules of RULES) placed(node.at, () => rules.check(node, context));
  return pruned;
}

function pushBelowProjections(sink: Sink, context: SqlContext): Sink {
  const readsScan = (node: Relation): boolean =>
    node.kind === 'scan' || ((node.kind === 'project' || node.kind === 'filter') && readsScan(node.inputs[0]));
  return rewriteUp(sink, (node) =>
    node.kind === 'filter' && readsScan(node) ? pushFilters(node, context) : node,
  ) as Sink;
}
