import type { ChangeOptions, ChangeReading } from '@millrace/connectors/change-capture';
import type { Source } from '@millrace/core';
import { chained } from '../../generate/rows.ts';
import type { Connector } from '../connector.ts';
import type { Options } from '../options.ts';
import { keptRowsStep } from './kept-rows.ts';
import { changelogOf, type KeyedChange, rowReading } from './row-changes.ts';
import { type OwnSettings, settingsOf } from './settings.ts';

type Capture<Own> = (
  options: ChangeOptions & Own,
  reading: ChangeReading<KeyedChange>,
  who: string,
) => Source<KeyedChange>;

export function cdcConnector<Own>(capture: Capture<Own>, readOwn: (options: Options) => OwnSettings<Own>): Connector {
  return {
    asSource: (table) => (settingsOf(table, readOwn), { isBounded: false, isUpdating: true }),
    // A row is taken back with the time of that change, in place of the time that it was added with.
    givesUpserts: (table) => settingsOf(table, readOwn).hasCommitTime,
    read(scan, context) {
      const { table, fields } = scan;
      const settings = settingsOf(table, readOwn);
      const keepsRows = settings.retractsTruncated || settings.lacksOldRows;
      const physical = fields.filter(({ name }) =>
        table.columns.some((each) => each.name === name && each.kind === 'physical'),
      );
      const options = { ...settings.options(), columns: physical.map(({ name }) => name) };
      const source = capture(options, rowReading(scan, settings, keepsRows, context), `The table ${table.name}`);
      const changes = context.env.fromSource(source).name(`Source: ${table.name}`);
      // Its position goes with the rows that are kept: a query that reads other columns must copy the table anew.
      context.giveUid(changes, scan);
      if (keepsRows) return chained(changes, keptRowsStep(scan, context));
      return chained(changes, {
        name: 'Changes',
        work: { kind: 'flatMap', fn: (change) => changelogOf(change as KeyedChange) },
        timestamps: 'keeps',
      });
    },
  };
}
