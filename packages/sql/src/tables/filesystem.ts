import { basename, sep } from 'node:path';
import { fileSink, type FileSinkOptions, fileSource, type FileSourceOptions } from '@millrace/connectors';
import { replacingFiles, withSuccessFiles } from '@millrace/connectors/formats';
import { type Source, toFailure } from '@millrace/core';
import { resolvePath } from '@millrace/files';
import type { SqlContext } from '../library.ts';
import { newField } from '../plan/expression.ts';
import { BIGINT, type RowField, STRING, TIMESTAMP_LTZ_3 } from '../types/sql-type.ts';
import type { Row } from '../values/row.ts';
import type { Value } from '../values/value.ts';
import type { Connector } from './connector.ts';
import { physicalColumns, storedColumns, type TableDefinition, writableColumns } from './definition.ts';
import type { Decoded, TableFormat } from './formats/format.ts';
import type { FormatOf } from './formats/formats.ts';
import { mapSource } from './map-source.ts';
import { Options } from './options.ts';
import { partitionReader, partitionsFor, sampleOf } from './partitions.ts';
import {
  fillRows,
  filterOn,
  metadataSlots,
  requireMetadata,
  rowsFrom,
  selectionOf,
  slotsOf,
  type Wanted,
} from './reading.ts';
import { type Commits, commitsOf } from './success-files.ts';
import { lookupInMemory, recordsOf } from './whole-table.ts';
import { writeRows } from './writing.ts';

const METADATA = new Map([
  ['file.path', STRING],
  ['file.name', STRING],
  ['file.size', BIGINT],
  ['file.modification-time', TIMESTAMP_LTZ_3],
]);
const READ_METADATA: Readonly<Record<string, (split: SplitOfFile) => Value>> = {
  'file.path': ({ file }) => file,
  'file.name': ({ file }) => basename(file),
  'file.size': ({ size }) => size,
  'file.modification-time': ({ writeTime }) => Math.floor(writeTime),
};

interface SplitOfFile {
  readonly file: string;
  readonly size: number;
  readonly writeTime: number;
}

interface Settings {
  readonly path: string;
  readonly format: TableFormat;
  /** Those that files hold, as opposed to the names of folders. */
  readonly columns: readonly RowField[];
  readonly nullPartition: string;
  readonly commits: Commits | undefined;
  readonly reading: Pick<FileSourceOptions<Row>, 'watch' | 'encoding'>;
  readonly writing: Pick<FileSinkOptions<Row>, 'roll' | 'compression'>;
}

export function filesystemConnector(formatOf: FormatOf): Connector {
  return {
    asSource(table) {
      const { format, reading } = settingsOf(table, formatOf);
      return { isBounded: !reading.watch, isUpdating: format.isChangelog === true };
    },
    givesUpserts: (table) => table.primaryKey !== undefined,
    read(scan, context) {
      const settings = settingsOf(scan.table, formatOf);
      return rowsFrom(sourceOf(scan, settings, context), scan, settings.format, context);
    },
    checkLookup(table) {
      const { format, reading } = settingsOf(table, formatOf);
      if (format.isChangelog || reading.watch)
        new Options(table).failTable('changes, and only files that are read once can be looked up in');
    },
    openLookup(table, key, wanted, context) {
      const settings = settingsOf(table, formatOf);
      const others = storedColumns(table).filter(
        ({ name }) => key.includes(name) && !wanted.some((field) => field.name === name),
      );
      const fields = [...wanted, ...others.map(({ name, type }) => newField(name, type))];
      const source = sourceOf({ table, fields }, settings, context) as Source<Row>;
      const places = key.map((name) => fields.findIndex((field) => field.name === name));
      return lookupInMemory(() => recordsOf(source, settings.format.skipsBadRecords), wanted.length, places);
    },
    asSink(table) {
      const { format, commits } = settingsOf(table, formatOf);
      const metadata = writableColumns(table).find(({ kind }) => kind === 'metadata');
      if (metadata)
        new Options(table).failTable(`cannot store its metadata column ${metadata.name}. Declare it VIRTUAL`);
      return { takes: format.isChangelog ? 'changes' : 'inserts', usesTime: commits?.usesTime };
    },
    checkOverwrite(table, read) {
      const folder = pathOf(new Options(table));
      const files = read.filter(({ options }) => options.connector === 'filesystem');
      // A run that died while old and new files were both there would leave the next one both to read.
      const own = files.find((source) => mayShareFiles(folder, pathOf(new Options(source))));
      if (own)
        new Options(table).failTable(
          `cannot be overwritten by a query that reads its files, as ${own.name}. Write to another folder`,
        );
    },
    write(rows, { table, overwrite, partition = [] }) {
      const { path, format, columns, nullPartition, writing, commits } = settingsOf(table, formatOf);
      const partitionBy = partitionsFor(table, nullPartition);
      const files = format.writer(slotsOf(columns, writableColumns(table)));
      const sink = fileSink({ path, format: files, partitionBy, ...writing });
      if (overwrite) {
        const replacing = { path, partitionBy, sample: sampleOf(table, partition), successName: commits?.name };
        writeRows(rows, replacingFiles(sink, replacing), table);
      } else writeRows(rows, commits ? withSuccessFiles(sink, { ...commits, path }) : sink, table);
    },
  };
}

function sourceOf(scan: Wanted, settings: Settings, context: SqlContext): Source<Decoded> {
  const { path, format, columns, reading } = settings;
  const records = fileSource({ path, format: format.reader(selectionOf(scan, columns, format, context)), ...reading });
  // The order of changes is that of the files' names, and then of their lines.
  return withValuesOfFiles(format.isChangelog ? { ...records, parallel: false } : records, scan, settings, context);
}

function settingsOf(table: TableDefinition, formatOf: FormatOf): Settings {
  const options = new Options(table);
  const columns = physicalColumns(table).filter(({ name }) => !table.partitionedBy.includes(name));
  const path = pathOf(options);
  const format = formatOf(options, columns, 'files');
  const every = options.duration('source.monitor-interval');
  const settings = {
    ...{ path, format, columns, nullPartition: options.text('partition.default-name') ?? '__DEFAULT_PARTITION__' },
    commits: commitsOf(options),
    reading: { watch: every === undefined ? undefined : { every }, encoding: options.text('encoding') },
    writing: {
      roll: {
        size: options.size('sink.rolling-policy.file-size'),
        every: options.duration('sink.rolling-policy.rollover-interval'),
      },
      compression: options.oneOf('sink.compression', ['none', 'gzip']),
    },
  };
  options.ignore(
    'source.report-statistics',
    'sink.rolling-policy.check-interval',
    'sink.rolling-policy.inactivity-interval',
  );
  options.ignore(
    'sink.shuffle-by-partition.enable',
    'auto-compaction',
    'compaction.file-size',
    'compaction.parallelism',
  );
  options.refuse('source.path.regex-pattern', "Put a glob in 'path', as in '/data/**/*.json'");
  options.refuseUnknown();
  requireMetadata(table, new Map([...METADATA, ...(format.metadata ?? [])]));
  return settings;
}

function pathOf(options: Options): string {
  const given = options.required('path');
  if (given === '') options.fail('path', 'must be a path such as /data/orders or s3://bucket/orders');
  try {
    return resolvePath(given);
  } catch (error) {
    options.fail('path', `cannot be used: ${toFailure(error).message}`);
  }
}

/** Whether one path lies within the other. `read` may be a glob. */
function mayShareFiles(folder: string, read: string): boolean {
  const [own, other] = [folder, read].map((path) => path.replaceAll(sep, '/').split('/').filter(Boolean));
  for (let i = 0; i < Math.min(own.length, other.length); i++) {
    if (other[i] === '**') return true;
    const [start, end] = other[i].split(/[*?[{](?:.*[*?\]}])?/);
    if (end === undefined ? own[i] !== start : !own[i].startsWith(start) || !own[i].endsWith(end)) return false;
  }
  return true;
}

/** Fills in partitions and metadata, and does not read a file whose own rule out all its rows. */
function withValuesOfFiles(
  source: Source<Decoded>,
  scan: Wanted,
  { nullPartition }: Settings,
  context: SqlContext,
): Source<Decoded> {
  const partitions = physicalColumns(scan.table).filter(({ name }) => scan.table.partitionedBy.includes(name));
  const readers = [
    ...slotsOf(partitions, scan.fields).flatMap(({ position, ...column }) => {
      if (position === undefined) return [];
      const read = partitionReader(column, nullPartition, context.settings.timeZone);
      return { position, read: ({ file }: SplitOfFile) => read(file) };
    }),
    ...metadataSlots(scan, METADATA, context).map(({ key, position, cast }) => ({
      position,
      read: (split: SplitOfFile) => cast(READ_METADATA[key](split)),
    })),
  ];
  if (readers.length === 0) return source;
  const filter = filterOn(
    scan,
    readers.map(({ position }) => scan.fields[position]),
    context,
  );
  return mapSource(source, (split: SplitOfFile) => {
    const values = new Map(readers.map(({ position, read }) => [position, read(split)]));
    if (filter && filter.keeps(...filter.positions.map((position) => values.get(position)!)) !== true) return undefined;
    const members = Object.fromEntries(Array.from(values, ([position, value]) => [`c${position}`, value]));
    const fill = (row: Row): void => void Object.assign(row, members);
    return (decoded) => fillRows(decoded, fill);
  });
}
