// The expressions of DEFINE and MEASURES, in which a column means that of one of the match's rows.

import type { Call, Expression as ExpressionNode, Identifier } from '../parse/expression-nodes.ts';
import { ColumnMaker } from '../plan/columns.ts';
import { type Column, columnOf, columnsIn, type Expression, newField, replaceParts } from '../plan/expression.ts';
import type { Lookup } from '../plan/match.ts';
import { SqlError } from '../sql-error.ts';
import { isInteger, TIMESTAMP_3, TIMESTAMP_LTZ_3, withNullable } from '../types/sql-type.ts';
import { bindAggregate } from './aggregate-calls.ts';
import { bind } from './expression.ts';
import { findColumn, unknownColumn } from './names.ts';
import type { Scope, Source } from './scope.ts';

interface Surroundings {
  readonly input: Source;
  readonly scope: Scope;
  readonly variables: readonly string[];
  readonly time: Column;
  readonly clause: 'DEFINE' | 'MEASURES';
}

type Reference = (variable: string | undefined, column: Column) => Expression;

const NAVIGATIONS = ['FIRST', 'LAST', 'PREV', 'NEXT'];

/** Binds one expression, and gathers what that looks up. */
export class MatchBinder {
  readonly lookups: Lookup[] = [];
  readonly scope: Scope;
  private readonly around: Surroundings;

  constructor(around: Surroundings) {
    this.around = around;
    this.scope = this.scopeWith(this.navigating('LAST', 0), (call) => this.special(call));
  }

  private scopeWith(refer: Reference, special: (call: Call) => Expression | undefined): Scope {
    const intercept = (node: ExpressionNode): Expression | undefined =>
      node.kind === 'identifier' ? this.identifier(node, refer) : node.kind === 'call' ? special(node) : undefined;
    return { validation: this.around.scope.validation, columns: [], intercept };
  }

  /** For the arguments of `outer`. */
  private within(outer: Call, refer: Reference): Scope {
    return this.scopeWith(refer, ({ name, at }) => {
      if (!NAVIGATIONS.includes(name) && !this.isAggregate(name)) return undefined;
      throw new SqlError(`${name} cannot stand within ${outer.name}.`, at);
    });
  }

  private identifier(node: Identifier, refer: Reference): Expression {
    const { input, variables } = this.around;
    const variable = node.parts.length > 1 && variables.includes(node.parts[0]) ? node.parts[0] : undefined;
    const own = variable === undefined ? node : { ...node, parts: node.parts.slice(1) };
    const value = findColumn(own, input.columns);
    if (value)
      return replaceParts(withNull(value), (part) => (part.kind === 'column' ? refer(variable, part) : undefined));
    const ofVariables = variables.flatMap((table) => input.columns.map((column) => ({ ...column, table })));
    throw unknownColumn(node, ofVariables);
  }

  private navigating(kind: 'FIRST' | 'LAST', offset: number): Reference {
    return (variable, column) =>
      this.add({ kind, variable, column, offset, field: newField(column.name, column.type) });
  }

  private special(call: Call): Expression | undefined {
    const { name, at } = call;
    const { clause, time } = this.around;
    if (NAVIGATIONS.includes(name)) return this.navigation(call);
    if (this.isAggregate(name)) return this.aggregate(call);
    if (name === 'RUNNING' || (name === 'FINAL' && clause === 'MEASURES')) return bind(call.args[0], this.scope);
    if (name === 'CLASSIFIER' || name === 'MATCH_NUMBER') throw new SqlError(`${name} is not supported.`, at);
    if (name !== 'FINAL' && name !== 'MATCH_ROWTIME' && name !== 'MATCH_PROCTIME') return undefined;
    if (name === 'FINAL' || clause === 'DEFINE') throw new SqlError(`${name} may stand only in MEASURES.`, at);
    const [given, ...others] = call.args.map((arg) =>
      bind(
        arg,
        this.within(call, (_, column) => column),
      ),
    );
    if (others.length > 0 || (given && (name === 'MATCH_PROCTIME' || given.kind !== 'column' || given.id !== time.id)))
      throw new SqlError(`${name} takes no argument${name === 'MATCH_ROWTIME' ? ` but ${time.name}` : ''}.`, at);
    const type = name === 'MATCH_PROCTIME' || time.type.kind === 'TIMESTAMP_LTZ' ? TIMESTAMP_LTZ_3 : TIMESTAMP_3;
    return this.add({ kind: name, field: newField(name, withNullable(type, false)) });
  }

  private navigation(call: Call): Expression {
    const { name, args, at } = call;
    const count = args.length === 2 ? bind(args[1], this.scope) : undefined;
    const isCount =
      count?.kind === 'literal' && isInteger(count.type) && count.value !== null && Number(count.value) >= 0;
    if (args.length !== 1 && !isCount)
      throw new SqlError(
        `${name} is used as ${name}(value[, offset]), with a constant offset that is not negative.`,
        at,
      );
    const offset = isCount ? Number(count.value) : undefined;
    if ((name === 'PREV' || name === 'NEXT') && offset !== 0)
      throw new SqlError(`${name} is not supported. For an earlier row of the match, write LAST(value, 1).`, at);
    return bind(args[0], this.within(call, this.navigating(name === 'FIRST' ? name : 'LAST', offset ?? 0)));
  }

  private aggregate(node: Call): Expression {
    const { input, variables } = this.around;
    if (node.over || this.scope.validation.library.aggregates.get(node.name)!.needsWindow)
      throw new SqlError('OVER and its functions cannot stand in MATCH_RECOGNIZE.', node.at);
    const used = new Set<string | undefined>();
    const [first] = node.args;
    if (first?.kind === 'star' && first.qualifier.length > 0) {
      if (!variables.includes(first.qualifier.join('.')))
        throw new SqlError(`The pattern has no variable ${first.qualifier.join('.')}.`, first.at);
      used.add(first.qualifier[0]);
    }
    const maker = new ColumnMaker();
    const call = bindAggregate(
      node,
      this.within(node, (variable, column) => (used.add(variable), column)),
      maker,
    );
    if (used.size > 1) throw new SqlError(`${node.name} can go over the rows of only one pattern variable.`, node.at);

    const made = maker.addTo(input.relation);
    const inputs = [...call.args, ...(call.filter ? [call.filter] : [])].flatMap(columnsIn).map((field) => {
      const position = made.fields.findIndex(({ id }) => id === field.id);
      return { field, value: made !== input.relation && made.kind === 'project' ? made.expressions[position] : field };
    });
    return this.add({ kind: 'aggregate', variable: [...used][0], field: call.field, call, inputs });
  }

  private add(lookup: Lookup): Column {
    this.lookups.push(lookup);
    return columnOf(lookup.field);
  }

  private isAggregate(name: string): boolean {
    return this.around.scope.validation.library.aggregates.has(name);
  }
}

/** A variable may have no row. */
function withNull(value: Expression): Expression {
  const type = withNullable(value.type, true);
  return value.kind === 'call'
    ? { ...value, type, args: value.args.with(0, withNull(value.args[0])) }
    : { ...value, type };
}
