import type { Session } from '../database/session.ts';
import { type Column, type ColumnType, splitTableName, type Table, type TableName } from '../database/table.ts';

type ScalarKind = Exclude<ColumnType['kind'], 'array'>;

const KINDS = new Map<number, ScalarKind>([
  [16, 'boolean'],
  [17, 'bytes'],
  [20, 'bigint'],
  [21, 'integer'],
  [23, 'integer'],
  [26, 'integer'],
  [114, 'json'],
  [700, 'float'],
  [701, 'double'],
  [1082, 'date'],
  [1083, 'time'],
  [1114, 'timestamp'],
  [1184, 'instant'],
  [1700, 'decimal'],
  [3802, 'json'],
]);

const RELATION = `
  SELECT c.oid, n.nspname, c.relname, c.relkind IN ('r', 'p') AND NOT c.relhasrules AND NOT row_security_active(c.oid),
    c.relkind = 'r' AND EXISTS (SELECT FROM pg_inherits WHERE inhparent = c.oid)
  FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  WHERE c.oid = to_regclass($1) AND c.relkind IN ('r', 'p', 'v', 'm', 'f')`;

const COLUMNS = `
  SELECT attname, atttypid, format_type(atttypid, atttypmod), attnotnull,
    atthasdef OR attidentity <> '' OR typdefault IS NOT NULL, attgenerated <> ''
  FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
  WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped ORDER BY attnum`;

const UNIQUE_KEYS = `
  SELECT (SELECT json_agg(attname ORDER BY place)
    FROM unnest(indkey) WITH ORDINALITY AS part(number, place)
    JOIN pg_attribute ON attrelid = indrelid AND attnum = number WHERE place <= indnkeyatts), indisprimary, indimmediate
  FROM pg_index
  WHERE indrelid = $1 AND indisunique AND indisvalid AND indpred IS NULL AND indexprs IS NULL ORDER BY indexrelid`;

/** The types that are given, and those that they are domains or arrays of. */
const TYPES = `
  WITH RECURSIVE wanted(id) AS (
    SELECT unnest($1::oid[]) UNION SELECT greatest(typbasetype, typelem) FROM wanted JOIN pg_type ON oid = id)
  SELECT oid, format_type(oid, -1), nullif(typbasetype, 0), CASE WHEN typinput = 'array_in'::regproc THEN typelem END, typdelim
  FROM wanted JOIN pg_type ON oid = id`;

export function quote(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export async function describe(session: Session, given: TableName): Promise<Table | undefined> {
  const path = splitTableName(given).flatMap((part) => (part === undefined ? [] : quote(part)));
  const [relation] = (await session.query(RELATION, [path.join('.')])) as string[][];
  if (!relation) return undefined;
  const [id, schema, name, isPlain, isInherited] = relation;
  const attributes = (await session.query(COLUMNS, [id])) as string[][];
  const types = await describeTypes(
    session,
    attributes.map(([, type]) => Number(type)),
  );
  const columns = attributes.map(([name, , declared, isNotNull, hasDefault, isGenerated], at): Column => ({
    name,
    ...types[at],
    declared,
    isNullable: isNotNull === 'f',
    hasDefault: hasDefault === 't',
    isGenerated: isGenerated === 't',
  }));
  const indexes = await session.query(UNIQUE_KEYS, [id]);
  const uniqueKeys = indexes.map(([names]) => JSON.parse(names!) as string[]);
  const keyNames = uniqueKeys[indexes.findIndex(([, isPrimary]) => isPrimary === 't')] ?? [];
  const key = keyNames.map((part) => columns.find((column) => column.name === part)!);
  return {
    schema,
    name,
    quoted: `${quote(schema)}.${quote(name)}`,
    columns,
    key,
    uniqueKeys,
    deferrableKeys: uniqueKeys.filter((_, at) => indexes[at][2] === 'f'),
    isPlain: isPlain === 't',
    isInherited: isInherited === 't',
  };
}

/** By their OIDs. */
export async function describeTypes(
  session: Session,
  ids: readonly number[],
): Promise<Pick<Column, 'type' | 'baseType'>[]> {
  const rows = new Map((await session.query(TYPES, [`{${ids.join()}}`])).map((row) => [Number(row[0]), row]));
  function resolve(id: number): Pick<Column, 'type' | 'baseType'> {
    const [, name, base, element, delimiter] = rows.get(id) ?? [];
    if (base) return resolve(Number(base));
    if (!element) return { type: { kind: KINDS.get(id) ?? 'text' }, baseType: name ?? 'text' };
    const { type, baseType } = resolve(Number(element));
    return {
      type: { kind: 'array', element: type, delimiter: delimiter! },
      baseType: type.kind === 'array' ? name! : `${baseType}[]`,
    };
  }
  return ids.map(resolve);
}
