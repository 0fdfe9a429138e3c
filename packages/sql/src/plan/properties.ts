// What is known about the rows of a node. It is derived, so a rewritten plan never has stale facts.

import { aggregateProperties, type WindowShape } from './aggregates.ts';
import { batchProperties } from './batch.ts';
import { asCall, type ColumnId, type Expression } from './expression.ts';
import { joinProperties } from './join-properties.ts';
import { matchProperties } from './match.ts';
import { orderProperties } from './orders.ts';
import type { Project, Relation, Union } from './relation.ts';
import { UNTIMED } from './untimed.ts';

export interface KnownWindow {
  readonly shape: WindowShape;
  readonly isProcessingTime: boolean;
  /** Whether its bounds are wall times of the local zone while watermarks are instants. */
  readonly isLocal: boolean;
}

/** Watermarks are about a column that is `eventTime`. It has milliseconds, and no row is behind them unless late. */
export type Role =
  /** With `window`, it is the window_time of those windows. */
  | { readonly kind: 'eventTime' | 'processingTime'; readonly window?: KnownWindow }
  | { readonly kind: 'windowStart' | 'windowEnd'; readonly window: KnownWindow };

export interface Properties {
  readonly isBounded: boolean;
  /** Whether it may take rows back. */
  readonly isUpdating: boolean;
  /** Sets of columns in which no two rows agree once the changes so far are folded. An empty set means one row. */
  readonly uniqueKeys: readonly (readonly ColumnId[])[];
  readonly roles: ReadonlyMap<ColumnId, Role>;
  /** Whether the node itself needs watermarks. Those that nothing needs are not made. */
  readonly usesTime: boolean;
  /** What its own state keeps for ever, if input never ends and state has no time to live: "a row for each key". */
  readonly keeps?: string;
}

const known = new WeakMap<Relation, Properties>();

export function propertiesOf(node: Relation): Properties {
  let properties = known.get(node);
  if (!properties) {
    // These two are a node's own, so that `...input` does not hand them on.
    const inputs = node.inputs.map((input) => ({ ...propertiesOf(input), usesTime: false, keeps: undefined }));
    const streaming = derive(node, inputs);
    const derived = node.method ? batchProperties(node, inputs, streaming) : streaming;
    const ids = new Set(node.fields.map(({ id }) => id));
    properties = {
      ...derived,
      uniqueKeys: derived.uniqueKeys.filter((key) => key.every((id) => ids.has(id))),
      roles: new Map([...derived.roles].filter(([id]) => ids.has(id))),
    };
    known.set(node, properties);
  }
  return properties;
}

function derive(node: Relation, inputs: readonly Properties[]): Properties {
  const [input] = inputs;
  switch (node.kind) {
    case 'scan': {
      const key = node.table.primaryKey?.map((name) => node.fields.find((field) => field.name === name)?.id ?? -1);
      // A key is not enforced, so only a changelog is taken at its word.
      const uniqueKeys = key && node.isUpdating ? [key] : [];
      return { ...UNTIMED, isBounded: node.isBounded, isUpdating: node.isUpdating, uniqueKeys };
    }
    case 'normalise':
      return { ...input, uniqueKeys: [node.key.map(({ id }) => id)], keeps: 'the latest row of each key' };
    case 'finalRows':
      return { ...input, ...UNTIMED, isUpdating: false };
    case 'values':
      return { ...UNTIMED, isBounded: true, isUpdating: false, uniqueKeys: node.rows.length > 1 ? [] : [[]] };
    case 'watermark':
      return { ...input, roles: new Map([...input.roles, [node.time.id, { kind: 'eventTime' }]]) };
    case 'project':
      return projectProperties(node, input);
    case 'filter':
      return { ...input, usesTime: readsWatermark(node.condition) };
    case 'expand':
      return { ...input, uniqueKeys: [] };
    case 'union':
      return unionProperties(node, inputs);
    case 'sink':
      return { ...input, usesTime: node.usesTime ?? false };
    case 'aggregate':
    case 'window':
    case 'windowAggregate':
      return aggregateProperties(node, inputs);
    case 'join':
    case 'regularJoin':
    case 'intervalJoin':
    case 'windowJoin':
    case 'temporalJoin':
    case 'lookupJoin':
    case 'lateral':
    case 'asyncCalls':
      return joinProperties(node, inputs);
    case 'over':
    case 'sort':
    case 'rank':
    case 'deduplicate':
      return orderProperties(node, inputs);
    case 'match':
      return matchProperties(node, inputs);
  }
}

function projectProperties({ fields, expressions }: Project, input: Properties): Properties {
  const roles = new Map<ColumnId, Role>();
  const renamed = new Map<ColumnId, ColumnId>();
  expressions.forEach((expression, i) => {
    if (asCall(expression, 'PROCTIME')) roles.set(fields[i].id, { kind: 'processingTime' });
    if (expression.kind !== 'column') return;
    const role = input.roles.get(expression.id);
    if (role) roles.set(fields[i].id, role);
    renamed.set(expression.id, fields[i].id);
  });
  const uniqueKeys = input.uniqueKeys.map((key) => key.map((id) => renamed.get(id) ?? -1));
  return { ...input, roles, uniqueKeys, usesTime: expressions.some(readsWatermark) };
}

function unionProperties(node: Union, inputs: readonly Properties[]): Properties {
  const roles = node.fields.flatMap(({ id }, position): (readonly [ColumnId, Role])[] => {
    const [role, ...others] = inputs.map((input, i) => input.roles.get(node.inputs[i].fields[position].id));
    if (role && others.every((other) => JSON.stringify(other) === JSON.stringify(role))) return [[id, role] as const];
    const isTime = role?.kind === 'eventTime' || role?.kind === 'processingTime';
    return isTime && others.every((other) => other?.kind === role.kind) ? [[id, { kind: role.kind }] as const] : [];
  });
  return {
    isBounded: inputs.every((input) => input.isBounded),
    isUpdating: inputs.some((input) => input.isUpdating),
    uniqueKeys: [],
    roles: new Map(roles),
    usesTime: false,
  };
}

function readsWatermark(expression: Expression): boolean {
  return (
    expression.kind === 'call' && (expression.name === 'CURRENT_WATERMARK' || expression.args.some(readsWatermark))
  );
}
