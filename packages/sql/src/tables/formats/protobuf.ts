import { protobuf } from '@millrace/connectors/protobuf';
import type { Options } from '../options.ts';
import type { TableFormat } from './format.ts';
import { readingRecords, writingRecords } from './records.ts';

export function protobufFormat(options: Options): TableFormat {
  options.refuse(
    'message-class-name',
    `There are no Java classes here. Give the path of the .proto as '${options.prefix}file', and the message's name as '${options.prefix}message'`,
  );
  options.refuse(
    'read-default-values',
    'A field that is absent is NULL if the message can tell, and otherwise its default',
    'false',
  );
  options.refuse('write-null-string-literal', 'Replace NULL with COALESCE');
  const source = { file: options.required('file'), message: options.text('message') };
  return {
    skipsBadRecords: options.flag('ignore-parse-errors'),
    reader: (selection) => readingRecords(protobuf(source), selection),
    writer: (slots) => writingRecords(protobuf(source), slots),
  };
}
