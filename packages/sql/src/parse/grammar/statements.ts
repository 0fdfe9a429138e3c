import { SqlError } from '../../sql-error.ts';
import type { Explain, ExplainDetail, Insert, PartitionValue, Statement, StatementSet } from '../statement-nodes.ts';
import { choice, expecting, list, listInParentheses, many, meaning, node, oneOf, only, optional } from '../syntax.ts';
import { refuse, rule, when, type Syntax } from '../syntax.ts';
import { is } from '../tokens.ts';
import { alter, drop } from './alter.ts';
import { expression, hints, identifier, name, names, query, queryInParentheses } from './basics.ts';
import { create } from './create.ts';
import { sessionStatement } from './session-statements.ts';

const partitionValue: Syntax<PartitionValue> = node([name, '=', expression], (column, value, at) => ({
  column,
  value,
  at,
}));
const columnList = optional(when((peek) => !queryInParentheses(peek), names));

const insert: Syntax<Insert> = rule(
  'insert',
  node(
    [
      only('INSERT', meaning({ INTO: false, 'OVERWRITE TABLE': true, OVERWRITE: true })),
      identifier,
      hints,
      optional('PARTITION', listInParentheses(partitionValue)),
      columnList,
      query,
    ],
    (overwrite, table, given, partition = [], columns, found, at) => ({
      kind: 'insert',
      ...{ table, hints: given, overwrite, partition, columns, query: found, at },
    }),
  ),
);

const inserts: Syntax<StatementSet> = rule(
  'inserts',
  node([insert, ';', many(insert, ';'), expecting('INSERT or END', only('END'))], (first, rest, _, at) => ({
    kind: 'statement-set',
    inserts: [first, ...rest],
    at,
  })),
);

const runnable = rule(
  'runnable',
  expecting<Explain['statement']>(
    'a query, INSERT or STATEMENT SET',
    insert,
    node(['STATEMENT SET BEGIN', inserts], (set, at) => ({ ...set, at })),
    node([query], (found, at) => ({ kind: 'query', query: found, at })),
  ),
);
const executed = node(['EXECUTE', choice(refuse('PLAN', 'EXECUTE PLAN is not supported.'), runnable)], (found, at) => ({
  ...found,
  at,
}));

const DETAILS = ['ESTIMATED_COST', 'CHANGELOG_MODE', 'PLAN_ADVICE', 'JSON_EXECUTION_PLAN'] as const;
const detailList = list(oneOf(...DETAILS));
const details = choice<ExplainDetail[]>(
  node(['PLAN FOR'], () => []),
  detailList,
  only('(', detailList, ')'),
);

const explained = expecting<Explain['statement']>(
  'a query, INSERT or STATEMENT SET',
  runnable,
  executed,
  node([create], (found, at) => {
    if (found.kind === 'create-table' && found.query) return found;
    throw new SqlError('Of the CREATE statements, only CREATE TABLE … AS has a plan to explain.', at);
  }),
);

const REFUSED = 'ADD JAR,REMOVE JAR,LOAD MODULE,UNLOAD MODULE,CALL,UPDATE,DELETE,MERGE,UPSERT,TRUNCATE,ANALYZE,COMPILE';

export const statementRule: Syntax<Statement> = rule(
  'statement',
  expecting<Statement>(
    'a statement',
    when((peek) => !is(peek(1), 'STATEMENT'), runnable),
    executed,
    node(['BEGIN STATEMENT SET ;', inserts], (set, at) => ({ ...set, at })),
    node(
      ['EXPLAIN', optional(when((peek) => !is(peek(1), '(') || is(peek(2), ...DETAILS), details)), explained],
      (found = [], statement, at) => ({ kind: 'explain', details: found, statement, at }),
    ),
    create,
    drop,
    alter,
    sessionStatement,
    ...REFUSED.split(',').map((words) => refuse(words)),
  ),
);
