import type { Input } from '../formats/file-format.ts';
import { decideByHead } from '../formats/head.ts';
import { readHeader } from './container-header.ts';
import type { AvroType } from './schema.ts';
import { parseSchema } from './schema-text.ts';

/** That of a container file. */
export async function avroSchemaOf(input: Input): Promise<AvroType> {
  const { schema } = await decideByHead(input, ({ bytes, rest }) => readHeader(bytes, rest === 'none', input));
  return parseSchema({ text: schema, references: new Map() }).type;
}
