export type { RegistryOptions } from '../schema-registry/client.ts';
export { avro, type AvroOptions } from './avro.ts';
// For SQL.
export { avroSchemaOf } from './file-schema.ts';
export type { AvroType, ScalarType } from './schema.ts';
