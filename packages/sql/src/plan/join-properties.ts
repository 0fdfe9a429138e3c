import type { ColumnId } from './expression.ts';
import { both, givesLeftOnly, type JoinRelation, type JoinType, keepsUnpaired, type KeyedJoin } from './joins.ts';
import { LEFT, otherSide, RIGHT } from './joins.ts';
import type { Properties, Role } from './properties.ts';
import { UNTIMED } from './untimed.ts';

type UniqueKey = readonly ColumnId[];

/** Their number would otherwise multiply with each join. */
const MOST_UNIQUE_KEYS = 8;

export function joinProperties(node: JoinRelation, inputs: readonly Properties[]): Properties {
  const [left] = inputs;
  const isBounded = inputs.every((input) => input.isBounded);
  // Where a table or a function is asked, its answer must be known again when the row is taken back.
  const keeps = left.isUpdating ? 'the results for each row' : undefined;
  switch (node.kind) {
    case 'lateral': {
      const place = node.ordinality?.id;
      return { ...left, uniqueKeys: place === undefined ? [] : left.uniqueKeys.map((key) => [...key, place]) };
    }
    // Updating rows are sent by their first unique key, which keeps the changes of only that one in order.
    case 'asyncCalls':
      return { ...left, keeps, uniqueKeys: left.isUpdating ? left.uniqueKeys.slice(0, 1) : left.uniqueKeys };
    case 'lookupJoin': {
      const findsOne = node.table.primaryKey?.every((name) => node.key.some((part) => part.name === name));
      return { ...left, keeps, uniqueKeys: findsOne ? left.uniqueKeys.slice(0, 1) : [] };
    }
    case 'join':
      return { ...UNTIMED, isBounded, isUpdating: takesBack(node.type, inputs), uniqueKeys: [] };
    case 'regularJoin':
      return {
        ...{ isBounded, isUpdating: takesBack(node.type, inputs), uniqueKeys: uniqueKeysOf(node, inputs) },
        roles: rolesOf(inputs, (role) => role.kind === 'processingTime'),
        usesTime: false,
        keeps: keptRows(node.type, inputs),
      };
    case 'intervalJoin': {
      const isTime = (id: ColumnId): boolean => node.times?.some((time) => time.id === id) ?? false;
      const roles = rolesOf(inputs, (role, id) => role.kind === 'processingTime' || isTime(id));
      return { isBounded, isUpdating: false, uniqueKeys: uniqueKeysOf(node, inputs), roles, usesTime: !!node.times };
    }
    case 'windowJoin': {
      // The NULLs of a missing side are in no window.
      const present = both((side) => (keepsUnpaired(node.type, otherSide(side)) ? [] : [inputs[side]])).flat();
      const roles = rolesOf(present, (role) => role.kind === 'processingTime' || 'window' in role);
      return { isBounded, isUpdating: false, uniqueKeys: uniqueKeysOf(node, inputs), roles, usesTime: true };
    }
    case 'temporalJoin': {
      const time = node.times?.[LEFT];
      return {
        ...{ isBounded, isUpdating: left.isUpdating, uniqueKeys: left.isUpdating ? [] : left.uniqueKeys },
        // Rows that wait for one event time fall behind any other.
        roles: rolesOf([left], (role, id) => !time || id === time.id || role.kind === 'processingTime'),
        usesTime: time !== undefined,
        keeps: keeps ?? (inputs[RIGHT].isBounded ? undefined : 'the latest version of each key'),
      };
    }
  }
}

function takesBack(type: JoinType, inputs: readonly Properties[]): boolean {
  return (type !== 'inner' && type !== 'semi') || inputs.some((input) => input.isUpdating);
}

/** Once one input has ended, the other's rows are not stored. */
function keptRows(type: JoinType, [left, right]: readonly Properties[]): string | undefined {
  if (!left.isBounded && !right.isBounded) return 'the rows of both inputs';
  return givesLeftOnly(type) && !right.isBounded ? 'each different row of the subquery' : undefined;
}

function rolesOf(inputs: readonly Properties[], holds: (role: Role, id: ColumnId) => boolean): Properties['roles'] {
  return new Map(inputs.flatMap(({ roles }) => [...roles].filter(([id, role]) => holds(role, id))));
}

function uniqueKeysOf(node: KeyedJoin, inputs: readonly Properties[]): UniqueKey[] {
  const { type } = node;
  const keys = node.keys.map(({ columns }) => columns);
  const pairs = node.kind === 'windowJoin' ? [...keys, node.ends] : keys;
  const joined = both((side) => pairs.map((columns) => columns[side].id));
  // An update that moves a row to another join key reaches two subtasks, whose results may overtake each other.
  const ordered = both((side) =>
    inputs[side].uniqueKeys.filter((key) => !inputs[side].isUpdating || joined[side].every((id) => key.includes(id))),
  );
  if (givesLeftOnly(type)) return ordered[LEFT];

  const isOnePerKey = both((side) =>
    inputs[side].uniqueKeys.some((key) => key.every((id) => joined[side].includes(id))),
  );
  const ofOneSide = both((side) => {
    const other = otherSide(side);
    return isOnePerKey[other] && !keepsUnpaired(type, other) ? ordered[side] : [];
  });
  // In a full join, a left row and a right one that are NULL in their keys would look alike.
  const ofBoth = type === 'full' ? [] : ordered[LEFT].flatMap((a) => ordered[RIGHT].map((b) => [...a, ...b]));
  const found = [...ofOneSide.flat(), ...ofBoth];
  // A query often gives only one of two columns that are joined.
  const respelled = both((side) => {
    const spell = (id: ColumnId): ColumnId => joined[side][joined[otherSide(side)].indexOf(id)] ?? id;
    return type === 'inner' ? found.map((key) => key.map(spell)) : [];
  });
  const distinct = [...found, ...respelled.flat()].map((key) => [...new Set(key)].sort((a, b) => a - b));
  return [...new Map(distinct.map((key) => [key.join(), key])).values()]
    .sort((a, b) => a.length - b.length)
    .slice(0, MOST_UNIQUE_KEYS);
}
