import { sequenceSource } from '@millrace/connectors';
import { Generator, hashKey, type Source } from '@millrace/core';
import { rowCode } from '../../generate/code.ts';
import { INSERT, type Row } from '../../values/row.ts';
import type { Connector } from '../connector.ts';
import { physicalColumns, type TableDefinition } from '../definition.ts';
import { mapSource } from '../map-source.ts';
import { Options } from '../options.ts';
import { requireMetadata, rowsFrom } from '../reading.ts';
import { type Maker, makerOf } from './makers.ts';
import { Random } from './random.ts';

interface Settings {
  readonly makers: ReadonlyMap<string, Maker>;
  readonly count: number;
  readonly perSecond: number;
  readonly seed: string;
}

/** Each row is made from its number, so only dates and times, which are the clock's, differ when it is made again. */
export const DATAGEN: Connector = {
  asSource: (table) => ({ isBounded: settingsOf(table).count < Infinity, isUpdating: false }),
  read(scan, context) {
    const { makers, count, perSecond, seed } = settingsOf(scan.table);
    const code = new Generator();
    const random = code.bind(new Random());
    const values = scan.fields.map(
      ({ name }) =>
        `(${random}.startAt(${hashKey([seed, name])}, row), ${code.bind(makers.get(name)!.make)}(${random}, row))`,
    );
    const toRow = code.compile<(row: number) => Row>(
      `return function generateRow(row) { return ${rowCode(INSERT, values)}; }`,
    );
    const last = count === Infinity ? count : Math.min(Math.max(count, 1), Number.MAX_SAFE_INTEGER) - 1;
    const numbers = sequenceSource(0, last, { perSecond }) as Source<number>;
    return rowsFrom(
      mapSource(numbers, () => (count === 0 ? undefined : toRow)),
      scan,
      {},
      context,
    );
  },
};

function settingsOf(table: TableDefinition): Settings {
  const options = new Options(table);
  const makers = new Map(
    physicalColumns(table).map(({ name, type }) => [name, makerOf(type, options.within(`fields.${name}.`))]),
  );
  const count = Math.min(
    options.count('number-of-rows') ?? Infinity,
    ...Array.from(makers.values(), (maker) => maker.count),
  );
  const settings = {
    makers,
    count,
    perSecond: options.count('rows-per-second', 1) ?? 10_000,
    seed: options.text('seed') ?? table.name,
  };
  options.refuseUnknown();
  requireMetadata(table, new Map());
  return settings;
}
