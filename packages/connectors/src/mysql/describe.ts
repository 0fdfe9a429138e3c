import type { Session } from '../database/session.ts';
import { type Column, type ColumnType, splitTableName, type Table, type TableName } from '../database/table.ts';

const KINDS: readonly [RegExp, Exclude<ColumnType['kind'], 'array'>][] = [
  [/^bit\(1\)/, 'boolean'],
  [/^((tiny|small|medium)?int|year)\b/, 'integer'],
  [/^bigint/, 'bigint'],
  [/^float/, 'float'],
  [/^double/, 'double'],
  [/^decimal/, 'decimal'],
  [/^json/, 'json'],
  [/^(bit|(var)?binary|\w*blob|geom\w+|(multi)?(point|linestring|polygon)|vector)\b/, 'bytes'],
  [/^datetime/, 'timestamp'],
  [/^timestamp/, 'instant'],
  [/^date/, 'date'],
  [/^time/, 'time'],
];
const LABEL = /'((?:[^'\\]|''|\\.)*)'/gs;
const ESCAPES: Partial<Record<string, string>> = { '\\0': '\0', '\\n': '\n', '\\r': '\r' };

const OF_TABLE = 'WHERE table_schema = ? AND table_name = ?';
const RELATION = `SELECT table_schema, table_name, transactions
  FROM information_schema.tables LEFT JOIN information_schema.engines USING (engine) ${OF_TABLE}`;
const COLUMNS = `SELECT column_name, column_type, data_type, is_nullable, column_default, extra, character_set_name
  FROM information_schema.columns ${OF_TABLE} ORDER BY ordinal_position`;
const UNIQUE_KEYS = `SELECT index_name, column_name
  FROM information_schema.statistics ${OF_TABLE} AND non_unique = 0 ORDER BY index_name, seq_in_index`;
/** MariaDB's JSON is text with this check. */
const JSON_CHECKS = `SELECT check_clause FROM information_schema.check_constraints
  WHERE constraint_schema = ? AND table_name = ?`;

export function quote(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

export async function describe(session: Session, given: TableName): Promise<Table | undefined> {
  const [database = session.server.database, table] = splitTableName(given);
  const [relation] = (await session.query(RELATION, [database, table])) as string[][];
  if (!relation) return undefined;
  const [schema, name, hasTransactions] = relation;
  const [[version]] = await session.query('SELECT version()');
  const checks = version!.includes('MariaDB') ? (await session.query(JSON_CHECKS, [schema, name])).flat() : [];
  const rows = (await session.query(COLUMNS, [schema, name])) as string[][];
  const columns = rows.map((row) => toColumn(row, checks.includes(`json_valid(${quote(row[0])})`)));
  const indexes = new Map<string, string[]>();
  for (const [index, column] of (await session.query(UNIQUE_KEYS, [schema, name])) as string[][])
    indexes.set(index, [...(indexes.get(index) ?? []), column]);
  return {
    schema,
    name,
    quoted: `${quote(schema)}.${quote(name)}`,
    columns,
    key: (indexes.get('PRIMARY') ?? []).flatMap((part) => columns.filter((column) => column.name === part)),
    uniqueKeys: [...indexes.values()].map((names) => names.map((part) => part ?? '')),
    isPlain: hasTransactions === 'YES',
  };
}

/** From a type as a CREATE TABLE has it, in lower case. */
export function typeOf(declared: string): ColumnType {
  return { kind: KINDS.find(([pattern]) => pattern.test(declared))?.[1] ?? 'text' };
}

function toColumn([name, declared, baseType, isNullable, usual, extra, charset]: string[], isJson: boolean): Column {
  return {
    name,
    type: isJson ? { kind: 'json' } : typeOf(declared),
    declared,
    baseType,
    isNullable: isNullable === 'YES',
    hasDefault: (usual !== null && usual !== 'NULL') || extra.includes('auto_increment'),
    replacesNull: extra.includes('auto_increment'),
    isGenerated: /(VIRTUAL|STORED) GENERATED/.test(extra),
    labels: /^(enum|set)\(/.test(declared) ? labelsOf(declared) : undefined,
    charset: charset ?? undefined,
  };
}

function labelsOf(declared: string): string[] {
  return [...declared.matchAll(LABEL)].map(([, label]) =>
    label.replace(/''|\\./gs, (pair) => ESCAPES[pair] ?? pair[1]),
  );
}
