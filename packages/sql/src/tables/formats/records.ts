// For the formats whose records are objects, with values as TypeScript sees them.

import type { Format } from '@millrace/connectors';
import type { FileFormat, MessageFormat } from '@millrace/connectors/formats';
import { Generator, UsageError } from '@millrace/core';
import { partTypesOf } from '../../types/coercion.ts';
import type { SqlType } from '../../types/sql-type.ts';
import { fromExternal, toExternal } from '../../values/external.ts';
import { memberCode, MisfitError } from '../../values/from-external.ts';
import type { Row } from '../../values/row.ts';
import type { Value } from '../../values/value.ts';
import { mapBatch } from '../map-source.ts';
import type { Selection, Slot } from './format.ts';
import { selectedRowCode } from './selection.ts';

export function readingRecords(format: Format<object>, selection: Selection): Format<Row> {
  const code = new Generator();
  const valueOf = ({ name, type }: Slot): string =>
    `${code.bind(fromExternal(type, name))}(${memberCode(code, 'record', name)})`;
  const made = selectedRowCode({ ...selection, filter: undefined }, code, valueOf);
  const toRow = code.compile<(record: object) => Row>(`return (record) => {
    try { return ${made}; } catch (error) { throw ${code.bind(asFault)}(error); } };`);
  return adapted(format, toRow, () => ({}));
}

export function writingRecords(format: Format<object>, slots: readonly Slot[]): Format<Row> {
  const code = new Generator();
  const members = slots.map(
    ({ name, type, position }) => `[${code.bind(name)}]: ${code.bind(toStored(type))}(row.c${position})`,
  );
  return adapted(format, (record) => record as Row, code.compile(`return (row) => ({ ${members.join(', ')} });`));
}

/** As `toExternal`, but a TIME stays milliseconds. */
function toStored(type: SqlType): (value: Value) => unknown {
  const stored = (part: SqlType): SqlType => {
    const [first, second] = partTypesOf(part).map(stored);
    if (part.kind === 'ROW')
      return { ...part, fields: part.fields.map(({ name, type }) => ({ name, type: stored(type) })) };
    if (part.kind === 'MAP') return { ...part, key: first, value: second };
    return 'element' in part
      ? { ...part, element: first }
      : part.kind === 'TIME'
        ? { kind: 'INT', nullable: true }
        : part;
  };
  return toExternal(stored(type));
}

function asFault(error: unknown): unknown {
  return error instanceof MisfitError ? new UsageError(`does not fit the table: ${error.message}`) : error;
}

function adapted(format: Format<object>, toRow: (record: object) => Row, toRecord: (row: Row) => object): Format<Row> {
  const { name, files } = format;
  return {
    name,
    files: files && adaptedFiles(files, toRow, toRecord),
    // Asking for them may fail, where only messages need a schema.
    get messages(): MessageFormat<Row> | undefined {
      const { messages } = format;
      return (
        messages && {
          mediaType: messages.mediaType,
          decode(bytes, start, end) {
            const record = messages.decode(bytes, start, end);
            return record instanceof Promise ? record.then(toRow) : toRow(record);
          },
          encode: (row, subject) => messages.encode(toRecord(row), subject),
        }
      );
    },
  };
}

function adaptedFiles(
  files: FileFormat<object>,
  toRow: (record: object) => Row,
  toRecord: (row: Row) => object,
): FileFormat<Row> {
  return {
    ...files,
    async *read(input, part, cursor) {
      for await (const batch of files.read(input, part, cursor)) yield mapBatch(batch, toRow);
    },
    async encoder(output) {
      const encoder = await files.encoder(output);
      return {
        write: (row) => encoder.write(toRecord(row)),
        pause: encoder.pause?.bind(encoder),
        end: () => encoder.end(),
      };
    },
  };
}
