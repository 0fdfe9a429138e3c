import type { SqlContext } from '../library.ts';
import type { Relation } from '../plan/relation.ts';

/** How one family of nodes is made ready to run. Each function is given every node, inputs first. */
export interface Rules {
  /** Chooses how a node runs, once filters are where they belong and before columns are pruned. */
  rewrite(node: Relation, context: SqlContext): Relation;
  /** Throws a `SqlError` that names what cannot run. It sees the rewritten plan. */
  check(node: Relation, context: SqlContext): void;
}
