import { parseExactJson } from '../formats/json/exact-json.ts';
import type { SchemaText } from '../schema-registry/client.ts';
import { MAX_FIELDS, sizeOf } from './record-sizes.ts';
import { type AvroType, parseType } from './schema.ts';

export interface AvroSchema extends SchemaText {
  readonly type: AvroType;
}

export function parseSchema(schema: SchemaText): AvroSchema {
  const known = new Map<string, AvroType>();
  const seen = new Set<SchemaText>();
  function parse(part: SchemaText): AvroType {
    seen.add(part);
    for (const other of part.references.values()) if (!seen.has(other)) parse(other);
    return parseType(parseExactJson(part.text), known);
  }
  const type = parse(schema);
  for (const [name, named] of known) {
    const fields = named.kind === 'record' ? sizeOf(named).fields : 0;
    if (fields === Infinity) throw new Error(`${name} holds a record that holds itself, and so has no end`);
    if (fields > MAX_FIELDS)
      throw new Error(`${name} has ${fields} fields, with those of its records, and the limit is ${MAX_FIELDS}`);
  }
  return { ...schema, type };
}
