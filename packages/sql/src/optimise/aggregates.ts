import { isDeepStrictEqual } from 'node:util';
import { compileAggregates } from '../functions/aggregates/compile.ts';
import type { SqlContext } from '../library.ts';
import { type Aggregate, type Bound, knownWindow, type WindowAggregate } from '../plan/aggregates.ts';
import type { Column } from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import type { Relation } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import { withoutWindow } from './aggregates-lowering.ts';
import type { Rules } from './rules.ts';

export const AGGREGATE_RULES: Rules = {
  rewrite(node) {
    if (node.kind !== 'aggregate') return node;
    return withOwnWindows(node) ?? withAttachedWindows(node) ?? withSpreadDistinct(node) ?? node;
  },

  check(node, context) {
    if (node.kind === 'aggregate' || node.kind === 'windowAggregate') requireRetraction(node, context);
    if (node.kind === 'window') requireTime(node.time, node.inputs[0]);
    if (node.kind === 'windowAggregate' && node.by.kind !== 'end')
      requireTime(node.by.kind === 'time' ? node.by.column : undefined, node.inputs[0]);
  },
};

/** Takes over the work of the window function before it, so that a row is added once however many windows it has. */
function withOwnWindows({ inputs, fields, keys: all, calls, at }: Aggregate): WindowAggregate | undefined {
  const lowered = withoutWindow(inputs[0]);
  if (!lowered) return undefined;
  const { window: node, input, originOf, boundOf } = lowered;
  const keys = all.filter((key) => !boundOf(key));
  const bounds = all.flatMap(({ id, name, type }) => {
    const is = boundOf({ id, name, type });
    return is ? { field: { id, name, type }, is } : [];
  });
  const has = (bound: Bound): boolean => bounds.some(({ is }) => is === bound);
  if (
    !has('start') ||
    !has('end') ||
    calls.some(({ args, filter }) => lowered.usesBounds([...args, filter ?? []].flat()))
  )
    return undefined;
  const partition = new Set(node.partitionBy.map(({ id }) => id));
  if (node.shape.kind === 'SESSION' && !isDeepStrictEqual(new Set(keys.map(originOf)), partition)) return undefined;

  const window = knownWindow(node, propertiesOf(node.inputs[0]));
  const by = window.isProcessingTime ? ({ kind: 'clock' } as const) : ({ kind: 'time', column: node.time } as const);
  return { kind: 'windowAggregate', inputs: [input], fields, window, by, keys, bounds, calls, at: node.at ?? at };
}

/** No watermark says when rows have all come for a window of processing time, so those stay with a plain aggregate. */
function withAttachedWindows({ inputs, fields, keys, calls, at }: Aggregate): WindowAggregate | undefined {
  const { roles } = propertiesOf(inputs[0]);
  for (const column of keys) {
    const end = roles.get(column.id);
    if (end?.kind !== 'windowEnd' || end.window.isProcessingTime || column.type.nullable) continue;
    const { window } = end;
    if (keys.some(({ id }) => isDeepStrictEqual(roles.get(id), { kind: 'windowStart', window })))
      return {
        kind: 'windowAggregate',
        inputs,
        fields,
        window,
        by: { kind: 'end', column },
        keys,
        bounds: [],
        calls,
        at,
      };
  }
  return undefined;
}

/** With no keys, one subtask would hold all the values. Finding the distinct ones first shares that out. */
function withSpreadDistinct(node: Aggregate): Aggregate | undefined {
  const { inputs, keys, calls, stateTtl, at } = node;
  const [value] = calls[0]?.args ?? [];
  const isOfValue = calls.every(
    ({ name, distinct, filter, args }) => name === 'COUNT' && distinct && !filter && isDeepStrictEqual(args, [value]),
  );
  if (keys.length > 0 || value?.kind !== 'column' || !isOfValue) return undefined;
  const values: Aggregate = { kind: 'aggregate', inputs, fields: [value], keys: [value], calls: [], stateTtl, at };
  return { ...node, inputs: [values], calls: calls.map((call) => ({ ...call, distinct: false })) };
}

function requireRetraction({ inputs: [input], calls }: Aggregate | WindowAggregate, context: SqlContext): void {
  if (!propertiesOf(input).isUpdating) return;
  const [name] = compileAggregates(calls, input.fields, { retracts: true }, context).irreversible;
  if (name) throw new SqlError(`The input of ${name} has updates, so that function needs a retract method.`);
}

/** Without `time`, it goes by the clock. */
function requireTime(time: Column | undefined, input: Relation): void {
  const { roles, isBounded, isUpdating } = propertiesOf(input);
  const kind = time ? roles.get(time.id)?.kind : 'processingTime';
  if (kind === 'processingTime' && isUpdating) {
    throw new SqlError(
      'Windows of processing time over input that has updates are not supported: a row would be taken back from ' +
        'another window than the one that has it. Use event time.',
    );
  }
  if (kind === 'processingTime' || kind === 'eventTime' || isBounded) return;
  throw new SqlError(
    `This input never ends, and no watermark tells how far ${time!.name} has come. Use the column that has its ` +
      `table's WATERMARK, a window_time or PROCTIME(). An expression, a regular join or GROUP BY loses the watermark.`,
  );
}
