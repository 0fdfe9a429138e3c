import type { IntervalUnit, TypeNode } from '../parse/expression-nodes.ts';
import { SqlError } from '../sql-error.ts';
import { BYTES, MAX_DECIMAL_PRECISION, MAX_LENGTH, type SqlType, STRING } from '../types/sql-type.ts';

export function typeOf(node: TypeNode): SqlType {
  const { name: kind, nullable } = node;
  const parameter = (index: number, what: string, usual: number, least: number, most: number): number => {
    const value = node.parameters[index] ?? usual;
    if (value >= least && value <= most) return value;
    throw new SqlError(`The ${what} of ${kind} is from ${least} to ${most}, not ${value}.`, node.at);
  };

  switch (kind) {
    case 'STRING':
      return { ...STRING, nullable };
    case 'BYTES':
      return { ...BYTES, nullable };
    case 'CHAR':
    case 'BINARY':
      return { kind, nullable, length: parameter(0, 'length', 1, 1, MAX_LENGTH) };
    case 'VARCHAR':
    case 'VARBINARY':
      return { kind, nullable, length: parameter(0, 'length', MAX_LENGTH, 1, MAX_LENGTH) };
    case 'DECIMAL': {
      const precision = parameter(0, 'precision', 10, 1, MAX_DECIMAL_PRECISION);
      return { kind, nullable, precision, scale: parameter(1, 'scale', 0, 0, precision) };
    }
    case 'TIME':
    case 'TIMESTAMP':
    case 'TIMESTAMP_LTZ':
      return { kind, nullable, precision: parameter(0, 'precision', kind === 'TIME' ? 0 : 6, 0, 9) };
    case 'INTERVAL':
      return { kind: countsMonths(node.qualifier!.from) ? 'INTERVAL_MONTHS' : 'INTERVAL_MILLIS', nullable };
    case 'ARRAY':
    case 'MULTISET':
      return { kind, nullable, element: typeOf(node.element!) };
    case 'MAP':
      return { kind, nullable, key: typeOf(node.key!), value: typeOf(node.value!) };
    case 'ROW': {
      const fields = node.fields!.map(({ name, type }, i, all) => {
        const isFirst = all.findIndex((other) => other.name.text === name.text) === i;
        if (!isFirst) throw new SqlError(`The ROW has two fields named ${name.text}.`, name.at);
        return { name: name.text, type: typeOf(type) };
      });
      return { kind, nullable, fields };
    }
    case 'VARIANT':
      throw new SqlError('The type VARIANT is not supported. Keep JSON in a STRING, and use JSON_VALUE.', node.at);
    default:
      return { kind, nullable };
  }
}

export function countsMonths(unit: IntervalUnit): boolean {
  return unit === 'YEAR' || unit === 'QUARTER' || unit === 'MONTH';
}
