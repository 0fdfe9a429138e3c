import { avroSchemaOf, type AvroType, type ScalarType } from '@millrace/connectors/avro';
import type { Input } from '@millrace/connectors/formats';
import { SqlError } from '../../sql-error.ts';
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

const SCALARS = {
  null: STRING,
  boolean: BOOLEAN,
  int: INT,
  long: BIGINT,
  float: FLOAT,
  double: DOUBLE,
  bytes: BYTES,
  fixed: BYTES,
  string: STRING,
};
const PRECISIONS = { millis: 3, micros: 6, nanos: 9 };
/** A type is written out wherever it is used, which can double a schema's size with each of its lines. */
const MAX_TYPES = 100_000;

export async function avroColumns(input: Input): Promise<readonly RowField[]> {
  let typesLeft = MAX_TYPES;

  function refuse(fault: string): never {
    throw new SqlError(
      `The columns of ${input.name} cannot be inferred, since ${fault}. Name those to read in CREATE TABLE`,
    );
  }

  function typeOf(type: AvroType, outer: readonly AvroType[]): SqlType {
    if (outer.includes(type)) refuse('a record holds itself');
    if (--typesLeft < 0) refuse(`its schema has more than ${MAX_TYPES} parts`);
    switch (type.kind) {
      case 'record':
        return {
          kind: 'ROW',
          fields: type.fields.map(({ name, type: own }) => ({ name, type: typeOf(own, [...outer, type]) })),
          nullable: true,
        };
      case 'union': {
        const [branch = type.branches[0], other] = type.branches.filter(({ kind }) => kind !== 'null');
        return other ? refuse('a union has several types') : typeOf(branch, outer);
      }
      case 'array':
        return { kind: 'ARRAY', element: typeOf(type.items, outer), nullable: true };
      case 'map':
        return { kind: 'MAP', key: STRING, value: typeOf(type.items, outer), nullable: true };
      case 'enum':
        return STRING;
      default:
        return scalarOf(type);
    }
  }

  function scalarOf(type: ScalarType): SqlType {
    const { logical } = type;
    if (logical?.kind === 'decimal')
      return logical.precision > 38
        ? refuse('a decimal has more than 38 digits')
        : decimalType(logical.precision, logical.scale);
    if (logical?.kind === 'timestamp')
      return { kind: 'TIMESTAMP', precision: PRECISIONS[logical.unit], nullable: true };
    return logical ? (logical.kind === 'date' ? DATE : STRING) : SCALARS[type.kind];
  }

  const row = typeOf(await avroSchemaOf(input), []);
  return row.kind === 'ROW' ? row.fields : refuse('it does not hold records');
}
