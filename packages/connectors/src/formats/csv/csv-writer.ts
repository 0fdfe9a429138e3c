import { inspect } from 'node:util';
import { Generator } from '@millrace/core';
import type { Encoder, Output } from '../file-format.ts';
import { MAX_GENERATED_FIELDS } from '../object-code.ts';
import { cellWriter } from './cell-writer.ts';
import type { Field } from './csv-fields.ts';
import type { CsvSettings } from './csv-options.ts';
import { NULL_MARK } from './row-reader.ts';

type RowWriter = (record: unknown) => string;

interface Sheet {
  readonly header: string;
  readonly writeRow: RowWriter;
}

/** Without columns or a schema, the first record gives the header of every file that this thread writes. */
export function csvEncoder(settings: CsvSettings): (output: Output) => Encoder<unknown> {
  const { fields, delimiter = ',', header = true, bom } = settings;
  let sheet: Sheet | undefined;

  function toSheet(fields: readonly Field[]): Sheet {
    const { string } = cellWriter(settings);
    const names = header ? `${fields.map(({ name }) => string(name)).join(delimiter)}\n` : '';
    return { header: (bom ? '\uFEFF' : '') + names, writeRow: rowWriter(fields, settings) };
  }

  return (output) => {
    let isStarted = false;
    function start(): void {
      if (!isStarted && (sheet ??= fields && toSheet(fields))) output(sheet.header);
      isStarted = sheet !== undefined;
    }
    return {
      write(record) {
        sheet ??= toSheet(fields ?? fieldsOf(record, settings));
        const row = sheet.writeRow(record);
        if (!isStarted) start();
        output(`${row}\n`);
      },
      pause: () => '',
      end: start,
    };
  };
}

/** One row, without its line ending. */
export function rowWriter(fields: readonly Field[], settings: CsvSettings): RowWriter {
  const { delimiter = ',', keepsOthers } = settings;
  const cells = cellWriter(settings);
  const generator = new Generator();
  const bind = (value: unknown): string => generator.bind(value);
  const names = fields.map(({ name }) => name);

  function requireKnown(record: Record<string, unknown>, name: string): void {
    if (names.includes(name) || record[name] === undefined) return;
    throw new Error(
      `The record has the field "${name}", for which the header has no column: it has ${names.join(', ')}. ` +
        'Name the ones to write in the option columns of csv()',
    );
  }

  function wideRow(record: Record<string, unknown>): string {
    return fields
      .map((field) => cells.any(Object.hasOwn(record, field.name) ? record[field.name] : null, field))
      .join(delimiter);
  }

  function cellOf(field: Field): string {
    const name = bind(field.name);
    const value =
      field.name in Object.prototype ? `Object.hasOwn(record, ${name}) ? record[${name}] : null` : `record[${name}]`;
    return `(value = ${value}, typeof value === 'string' ? ${bind(cells.string)}(value)
      : ${cells.hasPlainNumbers} && typeof value === 'number' ? '' + value : ${bind(cells.any)}(value, ${bind(field)}))`;
  }

  const row =
    fields.length > MAX_GENERATED_FIELDS
      ? `${bind(wideRow)}(record)`
      : fields.map(cellOf).join(` + ${bind(delimiter)} + `);
  const loseNothing = `let seen = 0;
    for (const name in record) if (name !== ${bind(names)}[seen++]) ${bind(requireKnown)}(record, name);`;
  return generator.compile(`return function writeRow(record) {
    ${bind(requireObject)}(record, ${takesTuples(settings)});
    ${keepsOthers ? loseNothing : ''}
    let value;
    const row = ${row};
    return row.length < ${fields.length} ? ${bind(NULL_MARK)} + row : row;
  }`);
}

function fieldsOf(record: unknown, settings: CsvSettings): Field[] {
  const names = Object.keys(requireObject(record, takesTuples(settings)));
  if (names.length === 0) throw new Error('csv() cannot make a header of a record with no fields');
  return names.map((name) => ({ name, kind: 'string', isOptional: true }));
}

/** Where no column has a name. */
function takesTuples({ header, fields }: CsvSettings): boolean {
  return header === false && fields === undefined;
}

function requireObject(record: unknown, mayBeTuple: boolean): object {
  if (typeof record === 'object' && record !== null && (mayBeTuple || !Array.isArray(record))) return record;
  throw new Error(`csv() writes objects, whose fields are the columns, not ${inspect(record, { depth: 0 })}`);
}
