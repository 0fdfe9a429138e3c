// Random expressions that mean the same in both engines.

import { WORDS } from './inputs.ts';
import type { Random } from './random.ts';

export type Kind = 'int' | 'text' | 'decimal' | 'boolean';

export interface Term {
  readonly sql: string;
  readonly kind: Kind;
}

/** Text that differs between the dialects. */
export const either = (ours: string, theirs: string) => `«${ours}¦${theirs}»`;
export const inDialect = (sql: string, dialect: 'ours' | 'theirs'): string => {
  const resolved = sql.replace(/«([^«»¦]*)¦([^«»¦]*)»/g, dialect === 'ours' ? '$1' : '$2');
  return resolved === sql ? sql : inDialect(resolved, dialect);
};

export function expressionsOver(random: Random, columns: readonly Term[]) {
  const { below, chance, oneOf, pick, several } = random;

  function leaf(kind: Kind): string {
    const fitting = columns.filter((column) => column.kind === kind);
    if (fitting.length > 0 && chance(85)) return pick(fitting).sql;
    if (kind === 'boolean') return `(${leaf('int')} ${pick(['<', '>=', '<>'])} ${below(4)})`;
    if (kind === 'text') return `CAST('${pick(WORDS)}' AS STRING)`;
    return kind === 'int' ? `(${below(7) - 2})` : `${below(5)}.${pick(['5', '25'])}`;
  }

  function of(kind: Kind, depth = 2): string {
    if (depth === 0 || (kind !== 'boolean' && chance(45))) return leaf(kind);
    const part = (other = kind) => of(other, depth - 1);
    if (kind !== 'boolean' && chance(30)) {
      return oneOf(
        () => `CASE WHEN ${part('boolean')} THEN ${part()} ${chance(70) ? `ELSE ${part()} ` : ''}END`,
        () => `COALESCE(${part()}, ${part()})`,
        () => `NULLIF(${part()}, ${part()})`,
      );
    }
    if (kind === 'int') {
      return oneOf(
        () => `(${part()} ${pick(['+', '-'])} ${part()})`,
        () => `(${part()} ${pick(['*', '%', either('/', '//')])} ${pick(['2', '3', '(-2)'])})`,
        () => `ABS(${part()})`,
        () => `${either('CHAR_LENGTH', 'LENGTH')}(${part('text')})`,
      );
    }
    if (kind === 'decimal')
      return oneOf(
        () => `(${part()} ${pick(['+', '-'])} ${part(pick(['int', 'decimal']))})`,
        () => `(${part()} * 2)`,
        () => `ROUND(${part()}, 1)`,
      );
    if (kind === 'text') {
      return oneOf(
        () => `(${part()} || ${part()})`,
        () => `UPPER(${part()})`,
        () => `SUBSTRING(${part()}, ${1 + below(2)}, ${below(3)})`,
        () => `CAST(${part('int')} AS STRING)`,
      );
    }
    const compared = pick(['int', 'int', 'text', 'decimal'] as const);
    const not = () => (chance(40) ? 'NOT ' : '');
    return oneOf(
      () => `(${part(compared)} ${pick(['=', '<>', '<', '<=', '>', '>='])} ${part(compared)})`,
      () => `(${part('int')} ${pick(['<', '>=', '='])} ${part('decimal')})`,
      () => `(${part()} ${pick(['AND', 'OR', 'OR'])} ${part()})`,
      () => `(NOT ${part()})`,
      () => `(${part(compared)} IS ${not()}NULL)`,
      () => `(${part()} IS ${not()}${pick(['TRUE', 'FALSE'])})`,
      () => `(${part(compared)} IS ${not()}DISTINCT FROM ${part(compared)})`,
      () => `(${part(compared)} ${not()}IN (${several(1, 3, () => leaf(compared)).join(', ')}))`,
      () => `(${part('int')} ${not()}BETWEEN ${part('int')} AND ${part('int')})`,
      () => `(${part('text')} ${not()}LIKE '${pick(['a%', '%b', '_', '%a%'])}')`,
    );
  }

  function any(): Term {
    const kind = pick(['int', 'int', 'int', 'text', 'decimal', 'boolean'] as const);
    return { kind, sql: of(kind) };
  }

  /** `over` follows each call. */
  function aggregate(over = ''): Term {
    const filter = over === '' && chance(20) ? ` FILTER (WHERE ${of('boolean', 1)})` : '';
    const distinct = over === '' && chance(25) ? 'DISTINCT ' : '';
    const call = (name: string, kind: Kind) => `${name}(${distinct}${of(kind, 1)})${filter}${over}`;
    const [summed, ordered] = [pick(['int', 'decimal'] as const), pick(['int', 'text', 'decimal'] as const)];
    return oneOf<Term>(
      () => ({ kind: 'int', sql: `COUNT(*)${filter}${over}` }),
      () => ({ kind: 'int', sql: call('COUNT', ordered) }),
      () => ({ kind: summed, sql: call('SUM', summed) }),
      () => ({ kind: ordered, sql: call(pick(['MIN', 'MAX']), ordered) }),
      () => ({ kind: 'int', sql: `${either('', 'CAST(TRUNC(')}${call('AVG', 'int')}${either('', ') AS INT)')}` }),
    );
  }

  return { of, any, aggregate };
}
