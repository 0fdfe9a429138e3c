// The binlog has some changes only as the text of a statement. Those that may concern the table are recognised here.

export interface Watched {
  readonly database: string;
  readonly table: string;
  /** Whether the server does so in names. */
  readonly ignoresCase: boolean;
  readonly ignoresCascades: boolean;
}

export const CASCADE = /\bON (DELETE|UPDATE) (CASCADE|SET NULL)\b/;

/** Nothing, if the statement leaves the table's rows as they are. Otherwise `fault` goes on from "The table". */
export type Effect = 'truncates' | { readonly fault: string } | undefined;

interface Token {
  readonly text: string;
  /** In capitals, unless it is quoted. */
  readonly word: string;
}

/** The server runs what is in a comment that starts with `!`, so only its marks are passed over. */
const TOKEN =
  /\/\*M?!\d*|\/\*[^]*?\*\/|(?:#|--\s).*|'(?:[^'\\]|\\[^])*'|(?<quoted>(?:`[^`]*`)+|(?:"[^"]*")+)|(?<bare>[\w$\u0080-\uffff]+|[.,(])/g;
const WRITES = ['INSERT', 'UPDATE', 'DELETE', 'REPLACE', 'LOAD'];
const MOVES_ROWS = / (DROP|TRUNCATE|EXCHANGE|CONVERT) PARTITION | CONVERT TABLE | (DISCARD|IMPORT) (\S+ )*TABLESPACE /;

/** `current` is the database that the statement ran in. */
export function effectOf(statement: string, current: string, name: Watched): Effect {
  const tokens = withoutSettings(tokensOf(statement));
  const words = ` ${tokens.map(({ word }) => word || '?').join(' ')} `;
  const equal = (a: string | undefined, b: string): boolean => a !== undefined && isSameName(a, b, name);
  const isTableAt = (at: number): boolean =>
    tokens[at + 1]?.word === '.'
      ? equal(tokens[at].text, name.database) && equal(tokens[at + 2]?.text, name.table)
      : tokens[at - 1]?.word !== '.' && equal(tokens[at]?.text, name.table) && equal(current, name.database);
  /** The place of the token that follows these first words, or -1. */
  const after = (start: RegExp): number => start.exec(words)?.[0].trim().split(' ').length ?? -1;
  const namesTable = tokens.some((_, at) => at > 0 && isTableAt(at));

  if (equal(tokens[after(/^ (DROP|CREATE OR REPLACE) (DATABASE|SCHEMA) (IF EXISTS )?/)]?.text, name.database))
    return { fault: 'was dropped with its database' };
  if (!namesTable) return undefined;
  if (isTableAt(after(/^ TRUNCATE (TABLE )?/))) return 'truncates';
  if (after(/^ DROP TABLES? /) > 0 || isTableAt(after(/^ CREATE OR REPLACE TABLE /))) return { fault: 'was dropped' };
  if (after(/^ RENAME TABLES? /) > 0) return { fault: 'was renamed, or replaced by another' };

  const altered = after(/^ ALTER (ONLINE )?(IGNORE )?TABLE (IF EXISTS )?/);
  const isNamedAsTable = tokens.some(({ word }, at) => word === 'TABLE' && isTableAt(at + 1));
  if (altered > 0 && isNamedAsTable && (MOVES_ROWS.test(words) || words.startsWith(' ALTER IGNORE ')))
    return { fault: 'gained or lost rows by an ALTER TABLE, which the binlog does not list' };
  if (isTableAt(altered) && / RENAME (?!COLUMN|INDEX|KEY)/.test(words)) return { fault: 'was renamed' };
  if (isTableAt(altered) && / DROP PRIMARY KEY /.test(words)) return { fault: 'had its primary key changed' };
  if (isTableAt(altered) && !name.ignoresCascades && CASCADE.test(words))
    return { fault: 'got a foreign key that cascades, whose changes the binlog does not have' };

  const target = after(/^ (INSERT|REPLACE) ((LOW_PRIORITY|DELAYED|HIGH_PRIORITY|IGNORE|INTO) )*/);
  if (!WRITES.includes(tokens[0].word) || (target > 0 && !isTableAt(target))) return undefined;
  return {
    fault: "was written to by a session whose binlog_format is not 'ROW', so the binlog does not have the rows",
  };
}

export function isSameName(a: string, b: string, { ignoresCase }: Pick<Watched, 'ignoresCase'>): boolean {
  return ignoresCase ? a.toLowerCase() === b.toLowerCase() : a === b;
}

function tokensOf(statement: string): Token[] {
  return Array.from(statement.matchAll(TOKEN)).flatMap(({ groups }) => {
    const { quoted, bare } = groups as Record<string, string | undefined>;
    if (quoted) return { text: quoted.slice(1, -1).replaceAll(quoted[0].repeat(2), quoted[0]), word: '' };
    return bare ? { text: bare, word: bare.toUpperCase() } : [];
  });
}

/** MariaDB's `SET STATEMENT … FOR`. */
function withoutSettings(tokens: Token[]): Token[] {
  return tokens[0]?.word === 'SET' ? tokens.slice(tokens.findIndex(({ word }) => word === 'FOR') + 1) : tokens;
}
