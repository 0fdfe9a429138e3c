// The parts from which SQL makes formats that give its own rows.

export { NO_VALUE } from '../file/sink/partitions.ts';
export { type Replacing, replacingFiles } from '../file/sink/replace.ts';
export { type Marking, withSuccessFiles } from '../file/sink/success-files.ts';
export { lineEncoder, lineFiles, oneLine } from '../lines/line-format.ts';
export type { Column } from './columns.ts';
export { cellWriter } from './csv/cell-writer.ts';
export { csvFiles } from './csv/csv-files.ts';
export { csvMessages } from './csv/csv-messages.ts';
export type { CsvSettings } from './csv/csv-options.ts';
export { requireWidth, type RowReader, type Table, USUALLY_MISSING } from './csv/row-reader.ts';
export type { RowScanner } from './csv/row-scanner.ts';
export type { FileFormat, Input } from './file-format.ts';
export { LEFT_OUT, type MessageFormat } from './format.ts';
export { ownJson } from './json.ts';
export { isPlainObject, NumberText, type OwnType, showParsed } from './json/json-columns.ts';
export type { Quick as QuickJson } from './json/scalar-code.ts';
export { readIsoTime } from './values/iso-time.ts';
export { plainNumber } from './values/number-text.ts';
export { readValue } from './values/read-value.ts';
export { quoted, type Spelling, ValueFault } from './values/spelling.ts';
export { readTime } from './values/time-text.ts';
