export { avro, type AvroOptions, type RegistryOptions } from '../packages/connectors/src/avro/index.ts';
