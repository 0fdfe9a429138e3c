// Columns as Flink's SQL gateway describes them.

import { describeType, type RowField, type SqlType, type TypeKind } from '../types/sql-type.ts';

export interface Column {
  readonly name: string;
  readonly logicalType: LogicalType;
  readonly comment: null;
}

export interface Heading {
  readonly columns: Column[];
  /** As SQL writes them. */
  readonly types: string[];
}

interface LogicalType {
  readonly type: string;
  readonly [detail: string]: unknown;
}

const RENAMED: Partial<Record<TypeKind, LogicalType>> = {
  INT: { type: 'INTEGER' },
  TIME: { type: 'TIME_WITHOUT_TIME_ZONE' },
  TIMESTAMP: { type: 'TIMESTAMP_WITHOUT_TIME_ZONE' },
  TIMESTAMP_LTZ: { type: 'TIMESTAMP_WITH_LOCAL_TIME_ZONE' },
  INTERVAL_MONTHS: { type: 'INTERVAL_YEAR_MONTH', precision: 2, resolution: 'YEAR_TO_MONTH' },
  INTERVAL_MILLIS: { type: 'INTERVAL_DAY_TIME', precision: 2, fractionalPrecision: 3, resolution: 'DAY_TO_SECOND' },
};

export function headingOf(fields: readonly RowField[]): Heading {
  return {
    columns: fields.map(({ name, type }) => ({ name, logicalType: logicalTypeOf(type), comment: null })),
    types: fields.map(({ type }) => describeType(type)),
  };
}

function logicalTypeOf(type: SqlType): LogicalType {
  if (type.kind === 'NULL') return { type: 'NULL' };
  return { type: type.kind, nullable: type.nullable, ...RENAMED[type.kind], ...detailsOf(type) };
}

function detailsOf(type: SqlType): object {
  if (type.kind === 'DECIMAL') return { precision: type.precision, scale: type.scale };
  if (type.kind === 'MAP') return { keyType: logicalTypeOf(type.key), valueType: logicalTypeOf(type.value) };
  if (type.kind === 'ROW')
    return { fields: type.fields.map((field) => ({ name: field.name, fieldType: logicalTypeOf(field.type) })) };
  if ('element' in type) return { elementType: logicalTypeOf(type.element) };
  if ('length' in type) return { length: type.length };
  return 'precision' in type ? { precision: type.precision } : {};
}
