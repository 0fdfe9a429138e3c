import type { Expression as ExpressionNode, Name } from '../parse/expression-nodes.ts';
import type { MatchRecognize } from '../parse/query-nodes.ts';
import { type Column, newField } from '../plan/expression.ts';
import type { Match, MatchValue } from '../plan/match.ts';
import { didYouMean, SqlError } from '../sql-error.ts';
import { bind, bindCondition } from './expression.ts';
import { variablesOf } from './match-pattern.ts';
import { MatchBinder } from './match-values.ts';
import { sortKey } from './over.ts';
import type { Scope, Source } from './scope.ts';
import { whole } from './sources.ts';

export function validateMatch(node: MatchRecognize, input: Source, scope: Scope): Source {
  const { at } = node;
  if (node.allRows) throw new SqlError('ALL ROWS PER MATCH is not supported. Write ONE ROW PER MATCH.', at);
  if (node.subsets.length > 0) throw new SqlError('SUBSET is not supported.', node.subsets[0].at);
  if (node.orderBy.length === 0) throw new SqlError('MATCH_RECOGNIZE needs an ORDER BY that begins with time.', at);

  const ofInput: Scope = { validation: scope.validation, columns: input.columns };
  const partitionBy = node.partitionBy.map((key) => columnIn(key, ofInput));
  const orderBy = node.orderBy.map((item) => sortKey(item, columnIn(item.expression, ofInput)));
  const written = variablesOf(node.pattern);
  const variables = written.map(({ name }) => name);

  function valueOf(expression: ExpressionNode, clause: 'DEFINE' | 'MEASURES'): MatchValue {
    const binder = new MatchBinder({ input, scope, variables, time: orderBy[0].column, clause });
    const { scope: inner, lookups } = binder;
    return {
      lookups,
      expression: clause === 'DEFINE' ? bindCondition(expression, inner, clause) : bind(expression, inner),
    };
  }

  refuseRepeats(node.define.map(({ name }) => name));
  const conditions = new Map(
    node.define.map(({ name, expression }) => [known(name, variables), valueOf(expression, 'DEFINE')]),
  );
  const keys = partitionBy.map(({ name }, i) => ({ text: name, at: node.partitionBy[i].at }));
  refuseRepeats([...keys, ...node.measures.map(({ name }) => name)]);
  const calls = node.measures.map(({ name, expression }) => {
    const value = valueOf(expression, 'MEASURES');
    return { ...value, field: newField(name.text, value.expression.type) };
  });

  const { skip = { to: 'NEXT ROW' } as const } = node;
  const match: Match = {
    ...{ kind: 'match', inputs: [input.relation], partitionBy, orderBy, calls, at },
    fields: [...partitionBy.map(({ id, name, type }) => ({ id, name, type })), ...calls.map(({ field }) => field)],
    pattern: written.map((variable) => ({ ...variable, condition: conditions.get(variable.name) })),
    within: node.within && lengthOf(node.within, ofInput),
    skip: 'variable' in skip ? { to: skip.to, variable: known(skip.variable, variables) } : { to: skip.to },
  };
  if (match.fields.length === 0) throw new SqlError('MATCH_RECOGNIZE needs MEASURES, or it has no columns.', at);
  return whole(match);
}

function columnIn(node: ExpressionNode, scope: Scope): Column {
  const key = bind(node, scope);
  if (key.kind === 'column') return key;
  throw new SqlError('MATCH_RECOGNIZE can partition and order only by columns. Work this out in a subquery.', node.at);
}

function known({ text, at }: Name, variables: readonly string[]): string {
  if (variables.includes(text)) return text;
  throw new SqlError(`The pattern has no variable ${text}.${didYouMean(text, variables)}`, at);
}

function refuseRepeats(names: readonly Name[]): void {
  const twice = names.find(({ text }, i) => names.findIndex((other) => other.text === text) < i);
  if (twice) throw new SqlError(`${twice.text} is defined twice.`, twice.at);
}

function lengthOf(node: ExpressionNode, scope: Scope): number {
  const length = bind(node, scope);
  if (length.kind === 'literal' && length.type.kind === 'INTERVAL_MILLIS' && Number(length.value) > 0)
    return Number(length.value);
  throw new SqlError("WITHIN takes a positive interval of days or less, such as INTERVAL '1' HOUR.", node.at);
}
