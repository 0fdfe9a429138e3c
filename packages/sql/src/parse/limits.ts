import { SqlError, type Span } from '../sql-error.ts';

const MAX_SCRIPT_LENGTH = 4_000_000;
/** Of parentheses, calls and subqueries within each other, which the parser follows by recursion. */
export const MAX_NESTING = 64;
/** Later stages follow the tree by recursion, and `a + b + c` is as deep as it is long. */
const MAX_TREE_DEPTH = 400;
/** `CASE x WHEN …` repeats x for each WHEN, which multiplies when x is such a CASE itself. */
const MAX_REPEATED_NODES = 200_000;

export function requireShortScript(text: string): void {
  if (text.length <= MAX_SCRIPT_LENGTH) return;
  throw new SqlError(`The script has ${text.length} characters, and the limit is ${MAX_SCRIPT_LENGTH}.`);
}

export function requireModestTree(root: object, tokenCount: number): void {
  let nodesLeft = 4 * tokenCount + MAX_REPEATED_NODES;
  const visit = (value: object, depth: number): void => {
    const { kind, at } = value as { kind?: string; at?: Span };
    if (kind === 'literal' || kind === 'identifier') return;
    if (depth > MAX_TREE_DEPTH) {
      throw new SqlError(`More than ${MAX_TREE_DEPTH} operations are applied one on top of the other.`, at);
    }
    if (kind !== undefined && --nodesLeft < 0) {
      throw new SqlError('The operand of a CASE is too large to repeat for each WHEN. Name it in a subquery.', at);
    }
    for (const child of Object.values(value) as unknown[]) {
      if (typeof child === 'object' && child !== null && child !== at) visit(child, kind ? depth + 1 : depth);
    }
  };
  visit(root, 0);
}
