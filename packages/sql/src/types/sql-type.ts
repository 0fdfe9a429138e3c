/** The length of STRING and BYTES. */
export const MAX_LENGTH = 2 ** 31 - 1;
export const MAX_DECIMAL_PRECISION = 38;

export type IntegerKind = 'TINYINT' | 'SMALLINT' | 'INT' | 'BIGINT';

export interface RowField {
  readonly name: string;
  readonly type: SqlType;
}

/** A SYMBOL is a keyword passed to a function, such as the HOUR of EXTRACT. NULL is the type of a bare NULL. */
export type SqlType = { readonly nullable: boolean } & (
  | { readonly kind: IntegerKind | 'FLOAT' | 'DOUBLE' | 'BOOLEAN' | 'DATE' | 'NULL' | 'SYMBOL' }
  | { readonly kind: 'INTERVAL_MONTHS' | 'INTERVAL_MILLIS' }
  | { readonly kind: 'DECIMAL'; readonly precision: number; readonly scale: number }
  | { readonly kind: 'CHAR' | 'VARCHAR' | 'BINARY' | 'VARBINARY'; readonly length: number }
  | { readonly kind: 'TIME' | 'TIMESTAMP' | 'TIMESTAMP_LTZ'; readonly precision: number }
  | { readonly kind: 'ARRAY' | 'MULTISET'; readonly element: SqlType }
  | { readonly kind: 'MAP'; readonly key: SqlType; readonly value: SqlType }
  | { readonly kind: 'ROW'; readonly fields: readonly RowField[] }
);

export type TypeKind = SqlType['kind'];
export type TypeOf<Kind extends TypeKind> = SqlType & { readonly kind: Kind };

export const BOOLEAN: SqlType = { kind: 'BOOLEAN', nullable: true };
export const INT: SqlType = { kind: 'INT', nullable: true };
export const BIGINT: SqlType = { kind: 'BIGINT', nullable: true };
export const FLOAT: SqlType = { kind: 'FLOAT', nullable: true };
export const DOUBLE: SqlType = { kind: 'DOUBLE', nullable: true };
export const STRING: SqlType = { kind: 'VARCHAR', length: MAX_LENGTH, nullable: true };
export const BYTES: SqlType = { kind: 'VARBINARY', length: MAX_LENGTH, nullable: true };
export const DATE: SqlType = { kind: 'DATE', nullable: true };
export const NULL: SqlType = { kind: 'NULL', nullable: true };
export const SYMBOL: SqlType = { kind: 'SYMBOL', nullable: false };
export const INTERVAL_MONTHS: SqlType = { kind: 'INTERVAL_MONTHS', nullable: true };
export const INTERVAL_MILLIS: SqlType = { kind: 'INTERVAL_MILLIS', nullable: true };
export const TIMESTAMP_3: SqlType = { kind: 'TIMESTAMP', precision: 3, nullable: true };
export const TIMESTAMP_LTZ_3: SqlType = { kind: 'TIMESTAMP_LTZ', precision: 3, nullable: true };

export function decimalType(precision: number, scale: number): SqlType {
  return { kind: 'DECIMAL', precision, scale, nullable: true };
}

export function withNullable<T extends SqlType>(type: T, nullable: boolean): T {
  return type.nullable === nullable ? type : { ...type, nullable };
}

export function isKind<Kind extends TypeKind>(type: SqlType, ...kinds: Kind[]): type is TypeOf<Kind> {
  return (kinds as TypeKind[]).includes(type.kind);
}

export function isInteger(type: SqlType): type is TypeOf<IntegerKind> {
  return isKind(type, 'TINYINT', 'SMALLINT', 'INT', 'BIGINT');
}

export function isNumeric(type: SqlType): boolean {
  return isInteger(type) || isKind(type, 'DECIMAL', 'FLOAT', 'DOUBLE');
}

export function isText(type: SqlType): type is TypeOf<'CHAR' | 'VARCHAR'> {
  return isKind(type, 'CHAR', 'VARCHAR');
}

export function isTimestamp(type: SqlType): type is TypeOf<'TIMESTAMP' | 'TIMESTAMP_LTZ'> {
  return isKind(type, 'TIMESTAMP', 'TIMESTAMP_LTZ');
}

/** Whether they are the same but for what may be NULL. */
export function isSameType(a: SqlType, b: SqlType): boolean {
  return describeType(a, false) === describeType(b, false);
}

/** As SQL writes it. */
export function describeType(type: SqlType, showsNotNull = true): string {
  const name = nameOf(type, (part) => describeType(part, showsNotNull));
  return showsNotNull && !type.nullable ? `${name} NOT NULL` : name;
}

export function quoteName(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

function nameOf(type: SqlType, describe: (part: SqlType) => string): string {
  if (isKind(type, 'VARCHAR', 'VARBINARY') && type.length === MAX_LENGTH) return isText(type) ? 'STRING' : 'BYTES';
  if (type.kind === 'DECIMAL') return `DECIMAL(${type.precision}, ${type.scale})`;
  if (type.kind === 'MAP') return `MAP<${describe(type.key)}, ${describe(type.value)}>`;
  if (type.kind === 'ROW')
    return `ROW<${type.fields.map((f) => `${quoteName(f.name)} ${describe(f.type)}`).join(', ')}>`;
  if (type.kind === 'INTERVAL_MONTHS') return 'INTERVAL YEAR TO MONTH';
  if (type.kind === 'INTERVAL_MILLIS') return 'INTERVAL DAY TO SECOND';
  if ('element' in type) return `${type.kind}<${describe(type.element)}>`;
  if ('length' in type) return `${type.kind}(${type.length})`;
  return 'precision' in type ? `${type.kind}(${type.precision})` : type.kind;
}
