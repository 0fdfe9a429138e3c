import { isPlainObject, ownJson, type OwnType, showParsed } from '@millrace/connectors/formats';
import { UsageError } from '@millrace/core';
import { isText, type RowField } from '../../types/sql-type.ts';
import { type JsonOptions, rowToJson } from '../../values/json.ts';
import type { Options } from '../options.ts';
import type { Selection, TableFormat } from './format.ts';
import { absent, allowedNames, fieldsReader, type JsonReading, jsonType } from './json-types.ts';
import {
  requireTypes,
  rowMaker,
  selectedRowCode,
  unlessKeysAreText,
  type WantedSlot,
  wantedSlots,
} from './selection.ts';

export function jsonFormat(options: Options, columns: readonly RowField[]): TableFormat {
  const { ignoresErrors, writing } = jsonSettings(options, columns);
  const needsEveryField = options.flag('fail-on-missing-field');
  const isExact = options.flag('exact');
  if (needsEveryField && ignoresErrors) options.fail('fail-on-missing-field', "cannot go with 'ignore-parse-errors'");
  return {
    skipsBadRecords: ignoresErrors,
    reader: (selection) => ownJson(rowType(selection, { ignoresErrors, needsEveryField, isExact }), String),
    writer: (slots) => ownJson(undefined, rowToJson(slots, writing)),
  };
}

/** The options that all formats in JSON have. Reading takes a timestamp in either standard. */
export function jsonSettings(
  options: Options,
  columns: readonly RowField[],
): { ignoresErrors: boolean; writing: JsonOptions } {
  requireTypes(options, columns, unlessKeysAreText);
  options.ignore('decode.json-parser.enabled');
  const nullKeys = options.oneOf('map-null-key.mode', ['FAIL', 'DROP', 'LITERAL']);
  const literal = options.text('map-null-key.literal') ?? 'null';
  return {
    ignoresErrors: options.flag('ignore-parse-errors'),
    writing: {
      isoTimestamps: options.oneOf('timestamp-format.standard', ['SQL', 'ISO-8601']) === 'ISO-8601',
      plainDecimals: options.flag('encode.decimal-as-plain-number'),
      omitsNulls: options.flag('encode.ignore-null-fields'),
      nullKeys: nullKeys === 'DROP' ? 'drop' : nullKeys === 'LITERAL' ? { literal } : undefined,
    },
  };
}

/** An object that becomes a `Row`. */
export function rowType(selection: Selection, given: Omit<JsonReading, 'spelling' | 'timeZone'>): OwnType {
  const reading: JsonReading = { ...given, spelling: { decimalMark: '.' }, timeZone: selection.timeZone };
  const { filter } = selection;
  const wanted = wantedSlots(selection);
  const isLazy = ({ type, position }: WantedSlot): boolean =>
    isText(type) && filter?.positions.includes(position) === false;

  function typeOf(slot: WantedSlot): OwnType {
    const type = jsonType(slot.type, slot.name, reading);
    if (!isLazy(slot)) return type;
    return { ...type, quick: (code) => [['lazyString', 'true', 'held'], ...type.quick!(code).slice(1)] };
  }

  const fields = new Map(wanted.map((slot) => [slot.name, typeOf(slot)]));
  const [readFields, toRow] = [fieldsReader(fields, selection.slots, reading), rowMaker(selection)];
  return {
    kind: 'own',
    fields,
    allowed: allowedNames(selection.slots, reading),
    convert(parsed) {
      if (isPlainObject(parsed)) return toRow(readFields(parsed));
      throw new UsageError(`has ${showParsed(parsed)} where the columns need an object`);
    },
    make(code, variables) {
      if (wanted.some(({ name, type }) => !variables.has(name) && !absent(type))) return 'undefined';
      return selectedRowCode(selection, code, (slot) => {
        const variable = variables.get(slot.name);
        return variable && isLazy(slot) ? `tokens.stringOf(${variable})` : (variable ?? 'null');
      });
    },
  };
}
