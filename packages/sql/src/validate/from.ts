// The items of FROM, but for the joins between them.

import type { Hint, FileName, Query, Relation as RelationNode, TableName } from '../parse/query-nodes.ts';
import { parseScript } from '../parse/parse.ts';
import { propertiesOf } from '../plan/properties.ts';
import { nodesOf, type Relation, withInputs } from '../plan/relation.ts';
import { SqlError } from '../sql-error.ts';
import type { TableDefinition } from '../tables/definition.ts';
import { placed } from './calls.ts';
import { joined, lateralOf } from './joins.ts';
import { validateMatch } from './match.ts';
import type { Scope, Source, Surroundings } from './scope.ts';
import { aliased, renamed, whole } from './sources.ts';
import { scanOf, within } from './table.ts';
import { isWindowCall, windowFunction } from './windows.ts';

/** What a SELECT without FROM reads. */
export const ONE_ROW: Source = { relation: { kind: 'values', inputs: [], fields: [], rows: [[]] }, columns: [] };

const MAX_VIEW_DEPTH = 64;
/** Each use of a view or of a part of WITH is a copy, so layers that each use the one before twice double the plan. */
const MAX_STEPS = 2000;

export function sourceOf(node: RelationNode, around: Surroundings, hints: readonly Hint[]): Source {
  const scope: Scope = { validation: around.validation, columns: [], outer: around.outer };
  switch (node.kind) {
    case 'join':
      return joined(node, around, hints, (side) => sourceOf(side, around, hints));
    case 'table':
      return aliased(whole(placed(node.at, () => namedRelation(node, around))), node.alias, node.name.parts.at(-1));
    case 'file':
      return aliased(
        whole(
          placed(node.at, () =>
            scanOf(hinted(around.validation.catalog.tableOfFile(node.path), node), around.validation),
          ),
        ),
        node.alias,
      );
    case 'derived':
      return aliased(whole(derived(node.query, around)), node.alias);
    case 'match-recognize':
      return aliased(validateMatch(node, sourceOf(node.input, around, hints), scope), node.alias);
    default:
      if (node.kind === 'unnest' || !isWindowCall(node.call)) return lateralOf(ONE_ROW, node, scope, undefined, false);
      return aliased(
        windowFunction(node.call, scope, (query) => around.plan(query, around)),
        node.alias,
      );
  }
}

/** The order of a subquery means nothing unless it cuts rows off, so one that would wait for ever is left out. */
function derived(query: Query, around: Surroundings): Relation {
  const relation = around.plan(query, around);
  const onlySorts = query.kind === 'ordered' && query.limit === undefined && query.offset === undefined;
  return onlySorts && !propertiesOf(relation).isBounded ? withoutSort(relation) : relation;
}

function withoutSort(node: Relation): Relation {
  return node.kind === 'sort' ? node.inputs[0] : withInputs(node, node.inputs.map(withoutSort));
}

/** With the options of its OPTIONS hint. */
export function hinted(table: TableDefinition, { hints }: Pick<FileName, 'hints'>): TableDefinition {
  const options = hints.filter(({ name }) => name === 'OPTIONS').flatMap(({ options }) => options);
  return {
    ...table,
    options: { ...table.options, ...Object.fromEntries(options.map(({ key, value }) => [key, value])) },
  };
}

function namedRelation(node: TableName, { validation, commonTables, viewDepth, plan }: Surroundings): Relation {
  const { parts } = node.name;
  const common = parts.length === 1 ? commonTables.get(parts[0]) : undefined;
  if (common) return renamed(modest(common));
  const entry = validation.catalog.find(node.name);
  if (entry.kind === 'plan') return entry.plan();
  if (entry.kind === 'table') {
    const table = hinted(entry.table, node);
    const connector = validation.library.connectorOf(table);
    return scanOf(table, validation, !(node.asOf && connector.openLookup));
  }
  if (viewDepth === MAX_VIEW_DEPTH)
    throw new SqlError(`Views are nested more than ${MAX_VIEW_DEPTH} deep, or one uses itself.`);
  const expand = (): Relation => {
    const [statement] = parseScript(entry.query);
    if (statement.kind !== 'query') throw new SqlError('It is not a query.');
    const inner = { ...validation, catalog: entry.catalog ?? validation.catalog };
    return renamed(
      withoutPlaces(
        modest(plan(statement.query, { plan, validation: inner, commonTables: new Map(), viewDepth: viewDepth + 1 })),
        node,
      ),
      entry.columns,
    );
  };
  return viewDepth === 0 ? within(`the view ${parts.at(-1)}`, expand) : expand();
}

function modest(relation: Relation): Relation {
  if (nodesOf(relation).length <= MAX_STEPS) return relation;
  throw new SqlError(`With all that it uses written out, this has more than ${MAX_STEPS} steps. Split the job in two.`);
}

/** A later error about a part of a view points to where the view is used. */
function withoutPlaces(relation: Relation, use: TableName): Relation {
  return { ...relation, inputs: relation.inputs.map((input) => withoutPlaces(input, use)), at: use.at } as Relation;
}
