import { isDeepStrictEqual } from 'node:util';
import type { Column } from '../../plan/expression.ts';
import { type Both, both, type Join, type WindowJoin } from '../../plan/joins.ts';
import { propertiesOf } from '../../plan/properties.ts';
import { type Equality, equalitiesOf, keyed } from './keys.ts';

/** If both inputs are in the same event-time windows, and the condition makes their starts and their ends equal. */
export function asWindowJoin(join: Join): WindowJoin | undefined {
  const inputs = join.inputs.map(propertiesOf);
  const equalities = equalitiesOf(join);
  const isOf = (kind: 'windowStart' | 'windowEnd', { operands, matchesNull }: Equality): boolean => {
    const [role, other] = both((side) => {
      const operand = operands[side];
      return operand.kind === 'column' ? inputs[side].roles.get(operand.id) : undefined;
    });
    return !matchesNull && role?.kind === kind && !role.window.isProcessingTime && isDeepStrictEqual(role, other);
  };
  const end = equalities.find((equality) => isOf('windowEnd', equality));
  const hasStart = equalities.some((equality) => isOf('windowStart', equality));
  if (!end || !hasStart || inputs.some((input) => input.isUpdating)) return undefined;
  // With the start among the keys, the windows of a join that has no others are spread over the subtasks.
  const keys = equalities.filter((equality) => equality !== end);
  return { ...keyed(join, keys, [end.condition]), kind: 'windowJoin', ends: end.operands as Both<Column> };
}
