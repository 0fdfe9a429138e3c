import type { Input } from '@millrace/connectors/formats';
import { isItem, readFooter, type SchemaTree } from '@millrace/connectors/parquet';
import {
  BIGINT,
  BOOLEAN,
  BYTES,
  DATE,
  decimalType,
  DOUBLE,
  FLOAT,
  INT,
  type RowField,
  type SqlType,
  STRING,
} from '../../types/sql-type.ts';

const TEXTS = ['UTF8', 'STRING', 'ENUM', 'JSON', 'UUID'];
const PHYSICAL: Readonly<Record<string, SqlType>> = { BOOLEAN, INT32: INT, INT64: BIGINT, FLOAT, DOUBLE };
const PRECISIONS: Readonly<Record<string, number>> = { MILLIS: 3, MICROS: 6, NANOS: 9 };

export async function parquetColumns(input: Input): Promise<readonly RowField[]> {
  return fieldsOf((await readFooter(input)).tree);
}

function fieldsOf({ children }: SchemaTree): RowField[] {
  return children.map((child) => ({ name: child.element.name, type: typeOf(child) }));
}

function typeOf(node: SchemaTree): SqlType {
  return node.element.repetition_type === 'REPEATED' ? arrayOf(valueOf(node)) : valueOf(node);
}

function valueOf(node: SchemaTree): SqlType {
  const { element, children } = node;
  if (children.length === 0) return scalarOf(element);
  const annotation = element.logical_type?.type ?? element.converted_type;
  const [repeated] = children;
  const [first, second] = repeated.children;
  if (annotation?.startsWith('MAP') && second)
    return { kind: 'MAP', key: typeOf(first), value: typeOf(second), nullable: true };
  if (annotation === 'LIST') return isItem(repeated, element.name) ? typeOf(repeated) : arrayOf(typeOf(first));
  return { kind: 'ROW', fields: fieldsOf(node), nullable: true };
}

function scalarOf({
  type = 'BYTE_ARRAY',
  logical_type: logical,
  converted_type: converted,
  ...digits
}: SchemaTree['element']): SqlType {
  const annotation = logical?.type ?? converted ?? '';
  if (annotation === 'DECIMAL') {
    const { precision = 38, scale = 0 } = logical?.type === 'DECIMAL' ? logical : digits;
    return decimalType(Math.min(precision, 38), Math.min(scale, 38));
  }
  if (annotation.startsWith('TIMESTAMP') || type === 'INT96') {
    const [unit, isInstant] =
      logical?.type === 'TIMESTAMP'
        ? [logical.unit, logical.isAdjustedToUTC]
        : [converted?.slice(10) ?? 'NANOS', type !== 'INT96'];
    return { kind: isInstant ? 'TIMESTAMP_LTZ' : 'TIMESTAMP', precision: PRECISIONS[unit], nullable: true };
  }
  if (logical?.type === 'INTEGER' ? !logical.isSigned : annotation.startsWith('UINT'))
    return type === 'INT32' ? BIGINT : decimalType(20, 0);
  if (annotation === 'DATE' || annotation === 'FLOAT16') return annotation === 'DATE' ? DATE : FLOAT;
  return PHYSICAL[type] ?? (TEXTS.includes(annotation) ? STRING : BYTES);
}

function arrayOf(element: SqlType): SqlType {
  return { kind: 'ARRAY', element, nullable: true };
}
