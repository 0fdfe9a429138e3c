// Random queries whose answer does not depend on the order of rows.

import { either, expressionsOver, type Kind, type Term } from './expressions.ts';
import type { Random } from './random.ts';

/** Its columns are c0, c1 and so on. */
export interface Query {
  readonly sql: string;
  readonly kinds: readonly Kind[];
  /** Whether it states an order in which only equal rows tie. */
  readonly isOrdered?: boolean;
}

interface Source {
  readonly from: string;
  readonly alias: string;
  readonly columns: readonly Term[];
}

const BASE = { k: 'int', n: 'int', s: 'text', d: 'decimal' } as const;

/** With `isBatch`, it may also be one that needs its input to end. */
export function randomQuery(random: Random, isBatch = false): Query {
  const { below, chance, oneOf, pick, several } = random;
  let aliases = 0;
  const over = (...sources: Source[]) =>
    expressionsOver(
      random,
      sources.flatMap(({ columns }) => columns),
    );
  const list = (terms: readonly Term[]) => terms.map(({ sql }) => sql).join(', ');
  const select = (terms: readonly Term[], rest: string, distinct = ''): Query => ({
    sql: `SELECT ${distinct}${terms.map(({ sql }, i) => `${sql} AS c${i}`).join(', ')} FROM ${rest}`,
    kinds: terms.map(({ kind }) => kind),
  });
  const some = (...sources: Source[]) => several(1, 3, () => over(...sources).any());
  const where = (...sources: Source[]) => (chance(35) ? ` WHERE ${over(...sources).of('boolean')}` : '');

  function table(text = pick(['a', 'b', 'a', 'b', 'e'])): Source {
    const alias = `t${aliases++}`;
    return {
      alias,
      from: `${text} ${alias}`,
      columns: Object.entries(BASE).map(([name, kind]) => ({ sql: `${alias}.${name}`, kind })),
    };
  }

  function derived({ sql, kinds }: Query): Source {
    const alias = `t${aliases++}`;
    return { alias, from: `(${sql}) ${alias}`, columns: kinds.map((kind, i) => ({ sql: `${alias}.c${i}`, kind })) };
  }

  const source = (depth: number) => (depth > 0 && chance(55) ? derived(query(depth - 1)) : table());

  function link(left: Source, right: Source): string {
    const kind = pick(['int', 'int', 'int', 'text', 'decimal'] as const);
    const operator = chance(80) ? '=' : pick(['IS NOT DISTINCT FROM', '<']);
    const key = `${over(left).of(kind, below(2))} ${operator} ${over(right).of(kind, below(2))}`;
    return chance(30) ? `(${key}) AND ${over(left, right).of('boolean', 1)}` : key;
  }

  function grouped(input: Source): Query {
    const keys = [...new Set(several(0, 2, () => pick(input.columns)))];
    const calls = several(1, 3, () => over(input).aggregate());
    const sets = keys.length > 0 && chance(25) ? pick(['ROLLUP', 'CUBE']) : '';
    const marks: Term[] = sets && chance(50) ? [{ kind: 'int', sql: `GROUPING(${list(keys)})` }] : [];
    const by = keys.length === 0 ? '' : ` GROUP BY ${sets ? `${sets} (${list(keys)})` : list(keys)}`;
    const having = chance(25) ? ` HAVING ${expressionsOver(random, [...keys, ...calls]).of('boolean', 1)}` : '';
    return select([...keys, ...calls, ...marks], `${input.from}${where(input)}${by}${having}`);
  }

  function joined(left: Source, right: Source): Query {
    const on = `${pick(['', '', 'LEFT ', 'LEFT ', 'RIGHT ', 'FULL '])}JOIN ${right.from} ON ${link(left, right)}${where(left, right)}`;
    return select(
      [...some(left), ...some(right)],
      chance(90) ? `${left.from} ${on}` : `${left.from}, ${right.from} WHERE ${link(left, right)}`,
    );
  }

  function withSubquery(outer: Source, inner: Source): Query {
    const rest = `FROM ${inner.from}${chance(55) ? ` WHERE ${link(outer, inner)}` : where(inner)}`;
    // An aggregate of constants alone would belong to no query in particular.
    const column = pick(inner.columns.filter(({ kind }) => kind !== 'boolean')) ?? {
      kind: 'int',
      sql: `CAST(${inner.columns[0].sql} AS INT)`,
    };
    const value = over(outer).of(column.kind, 1);
    const test = oneOf(
      () => `${pick(['', 'NOT '])}EXISTS (SELECT 1 ${rest})`,
      () => `${value} ${pick(['', 'NOT '])}IN (SELECT ${column.sql} ${rest})`,
      () => `${value} ${pick(['<', '>=', '<>'])} ${pick(['SOME', 'ALL'])} (SELECT ${column.sql} ${rest})`,
      () => `${value} ${pick(['<', '=', '>='])} (SELECT ${pick(['MIN', 'MAX'])}(${column.sql}) ${rest})`,
      () => `(SELECT COUNT(*) ${rest}) ${pick(['=', '>'])} ${below(3)}`,
    );
    if (chance(25)) return select([...some(outer), { kind: 'boolean', sql: `(${test})` }], outer.from);
    return select(
      some(outer),
      `${outer.from} WHERE ${test}${chance(25) ? ` ${pick(['AND', 'OR'])} ${over(outer).of('boolean', 1)}` : ''}`,
    );
  }

  function combined(first: Query, other: Source): Query {
    const second = select(
      first.kinds.map((kind) => ({ kind, sql: over(other).of(kind, 1) })),
      other.from,
    );
    return {
      ...first,
      sql: `(${first.sql}) ${pick(['UNION', 'UNION', 'INTERSECT', 'EXCEPT'])}${pick(['', ' ALL'])} (${second.sql})`,
    };
  }

  const orderOf = (terms: readonly Term[]) =>
    terms.map(({ sql }) => `${sql} ${pick(['ASC', 'DESC'])} NULLS ${pick(['FIRST', 'LAST'])}`).join(', ');

  function ranked(input: Source): Query {
    const [fn, partition] = [
      pick(['ROW_NUMBER', 'ROW_NUMBER', 'RANK', 'DENSE_RANK']),
      chance(75) ? `PARTITION BY ${pick(input.columns).sql} ` : '',
    ];
    const order = orderOf([pick(input.columns), ...(fn === 'ROW_NUMBER' ? input.columns : [])]);
    const numbered = derived(
      select([...input.columns, { kind: 'int', sql: `${fn}() OVER (${partition}ORDER BY ${order})` }], input.from),
    );
    const place = numbered.columns.at(-1)!.sql;
    const bound = pick([`<= ${1 + below(3)}`, '= 1', '< 3', 'BETWEEN 2 AND 3']);
    return select(numbered.columns.slice(0, chance(50) ? -1 : undefined), `${numbered.from} WHERE ${place} ${bound}`);
  }

  function limited(input: Source): Query {
    const order = orderOf([pick(input.columns), ...input.columns]);
    return select(
      input.columns,
      `${input.from} ORDER BY ${order} LIMIT ${1 + below(4)}${chance(25) ? ' OFFSET 1' : ''}`,
    );
  }

  const seconds = (count: number) => `INTERVAL '${count}' SECOND`;

  function windowed(): Query {
    const [kind, step, steps] = [pick(['TUMBLE', 'HOP', 'CUMULATE', 'SESSION']), pick([2, 3, 5]), pick([2, 3])];
    const floor = (length: number) => `time_bucket(${seconds(length)}, ts, TIMESTAMP '1970-01-01')`;
    const bounded = (start: string, end: string, rest = '') =>
      `(SELECT e.*, ${start} AS window_start, ${end} AS window_end FROM e${rest})`;
    const each = `, range(${steps}) r (i)`;
    const lengths =
      kind === 'TUMBLE' || kind === 'SESSION' ? seconds(step) : `${seconds(step)}, ${seconds(step * steps)}`;
    const theirs = {
      TUMBLE: bounded(floor(step), `window_start + ${seconds(step)}`),
      HOP: bounded(`${floor(step)} - i * ${seconds(step)}`, `window_start + ${seconds(step * steps)}`, each),
      CUMULATE: bounded(
        floor(step * steps),
        `window_start + (i + 1) * ${seconds(step)}`,
        `${each} WHERE ts < window_end`,
      ),
      SESSION: `(SELECT *, MIN(ts) OVER w AS window_start, MAX(ts) OVER w + ${seconds(step)} AS window_end FROM
        (SELECT *, COUNT(*) FILTER (WHERE gap > ${seconds(step)}) OVER (PARTITION BY k ORDER BY ts) AS run FROM
        (SELECT *, ts - LAG(ts) OVER (PARTITION BY k ORDER BY ts) AS gap FROM e)) WINDOW w AS (PARTITION BY k, run))`,
    }[kind]!;
    const input = table(
      either(`${kind}(TABLE e${kind === 'SESSION' ? ' PARTITION BY k' : ''}, DESCRIPTOR(ts), ${lengths})`, theirs),
    );
    const bounds = ['start', 'end'].map((bound): Term => ({
      kind: 'int',
      sql: `EXTRACT(SECOND FROM window_${bound})`,
    }));
    if (chance(20)) return select([...bounds, ...some(input)], `${input.from}${where(input)}`);
    const keys = [
      ...new Set([
        ...(kind === 'SESSION' && chance(80) ? [input.columns[0]] : []),
        ...several(0, 1, () => pick(input.columns)),
      ]),
    ];
    // Flink then filters before it makes the sessions, which the other engine's query does not.
    const filtersFirst = kind === 'SESSION' && keys.length === 1 && keys[0] === input.columns[0];
    const by = ['window_start', 'window_end', ...keys.map(({ sql }) => sql)].join(', ');
    return select(
      [...bounds, ...keys, ...several(1, 2, () => over(input).aggregate())],
      `${input.from}${filtersFirst ? '' : where(input)} GROUP BY ${by}`,
    );
  }

  function running(): Query {
    const input = table('e');
    const start = pick([
      `ROWS BETWEEN ${1 + below(3)}`,
      'ROWS BETWEEN UNBOUNDED',
      'RANGE BETWEEN UNBOUNDED',
      `RANGE BETWEEN ${seconds(1 + below(6))}`,
    ]);
    const window = ` OVER (${chance(70) ? `PARTITION BY ${pick(input.columns).sql} ` : ''}ORDER BY ts ${start} PRECEDING AND CURRENT ROW)`;
    return select(
      [...some(input), ...several(1, 2, () => over(input).aggregate(window))],
      `${input.from}${where(input)}`,
    );
  }

  function framed(input: Source): Query {
    const number = input.columns.find(({ kind }) => kind === 'int' || kind === 'decimal');
    const partition = chance(60) ? `PARTITION BY ${pick(input.columns).sql} ` : '';
    const byPeers = ` OVER (${partition}ORDER BY ${orderOf([pick(input.columns)])})`;
    // Only equal rows tie in it, so which of them gets which result does not show.
    const total = `${partition}ORDER BY ${orderOf([pick(input.columns), ...input.columns])}`;
    const [value, fallback] = [pick(input.columns), over(input)];
    const nulls = pick(['IGNORE NULLS', 'RESPECT NULLS']);
    const withNulls = (name: string, args: string) => either(`${name}(${args}) ${nulls}`, `${name}(${args} ${nulls})`);
    const share = (name: string): Term => ({ kind: 'int', sql: `CAST(FLOOR(${name}()${byPeers} * 997) AS INT)` });
    const inOrder = (window: string): Term =>
      oneOf<Term>(
        () => over(input).aggregate(window),
        () => ({ ...value, sql: withNulls(pick(['FIRST_VALUE', 'LAST_VALUE']), value.sql) + window }),
        () => ({ kind: 'int', sql: pick(['ROW_NUMBER()', `NTILE(${1 + below(5)})`]) + ` OVER (${total})` }),
        () => {
          const args = [value.sql, 1 + below(3), fallback.of(value.kind, 0)].slice(0, 1 + below(3)).join(', ');
          return { ...value, sql: `${withNulls(pick(['LAG', 'LEAD']), args)} OVER (${total})` };
        },
      );
    const ofPeers = (): Term =>
      oneOf<Term>(
        () => ({ kind: 'int', sql: pick(['RANK()', 'DENSE_RANK()']) + byPeers }),
        () => share(pick(['PERCENT_RANK', 'CUME_DIST'])),
        () => over(input).aggregate(pick([byPeers, ` OVER (${partition})`])),
        () =>
          over(input).aggregate(
            number ? ` OVER (${partition}ORDER BY ${orderOf([number])} ${frame('RANGE')})` : byPeers,
          ),
      );
    const calls = [inOrder(` OVER (${total} ${frame('ROWS')})`), ...several(1, 2, ofPeers)];
    return select([...input.columns, ...calls], input.from);
  }

  function frame(unit: string): string {
    const bounds = ['UNBOUNDED PRECEDING', '3 PRECEDING', '1 PRECEDING', 'CURRENT ROW', '1 FOLLOWING', '4 FOLLOWING'];
    const start = below(bounds.length);
    return `${unit} BETWEEN ${bounds[start]} AND ${pick([...bounds.slice(Math.max(1, start)), 'UNBOUNDED FOLLOWING'])}`;
  }

  function ordered(input: Source): Query {
    const order = orderOf([pick(input.columns), ...input.columns]);
    const limit = pick(['', '', ` LIMIT ${1 + below(30)}`, ' OFFSET 2 ROWS']);
    return { ...select(input.columns, `${input.from} ORDER BY ${order}${limit}`), isOrdered: true };
  }

  function nearInTime(): Query {
    const [left, right] = [table('e'), table(pick(['e', 'f', 'f']))];
    const near = `${right.alias}.ts BETWEEN ${left.alias}.ts - ${seconds(below(5))} AND ${left.alias}.ts + ${seconds(below(5))}`;
    return select(
      [...some(left), ...some(right)],
      `${left.from} ${pick(['', 'LEFT ', 'RIGHT ', 'FULL '])}JOIN ${right.from} ON ${link(left, right)} AND ${near}`,
    );
  }

  function deduplicated(): Query {
    const input = table('e');
    const place = `ROW_NUMBER() OVER (PARTITION BY ${pick(input.columns).sql} ORDER BY ts ${pick(['ASC', 'DESC'])})`;
    const numbered = derived(select([...input.columns, { kind: 'int', sql: place }], `${input.from}${where(input)}`));
    return select(some(numbered), `${numbered.from} WHERE ${numbered.columns.at(-1)!.sql} = 1`);
  }

  function query(depth: number): Query {
    const input = () => source(depth);
    const plain = (from = input()) => select(some(from), `${from.from}${where(from)}`, chance(35) ? 'DISTINCT ' : '');
    return oneOf(
      plain,
      () => grouped(input()),
      () => grouped(input()),
      () => joined(input(), input()),
      () => joined(input(), input()),
      () => withSubquery(input(), input()),
      () => withSubquery(input(), table()),
      () => combined(plain(), input()),
      () => ranked(input()),
      () => limited(input()),
      windowed,
      () => oneOf(running, nearInTime, deduplicated),
      ...(isBatch ? Array(4).fill(() => framed(input())) : []),
    );
  }

  const whole = query(pick([0, 1, 1, 2]));
  return isBatch && chance(30) ? ordered(derived(whole)) : whole;
}
