// The connectors between tables and a job's own streams.

import { inspect } from 'node:util';
import type { DataStream } from '@millrace/api';
import { type OperatorFactory, UsageError } from '@millrace/core';
import { chained, operatorStep, timedRows } from '../generate/rows.ts';
import { resultsConnector } from '../job/declare.ts';
import { columnOf } from '../plan/expression.ts';
import { propertiesOf } from '../plan/properties.ts';
import type { ResultsWanted } from '../session/compiler.ts';
import type { Connector } from '../tables/connector.ts';
import { rowFromExternal, rowToExternal } from '../values/external.ts';
import { INSERT, type Op, OP_NAMES, type Row } from '../values/row.ts';
import type { Change } from './types.ts';

export function streamSource(
  stream: DataStream<unknown>,
  isUpdating: boolean,
  eventTime: string | undefined,
): Connector {
  return {
    asSource: () => ({ isBounded: stream.upstream.isBounded, isUpdating }),
    givesUpserts: ({ primaryKey }) => primaryKey !== undefined,
    read({ fields }) {
      const create: OperatorFactory<unknown, Row> = ({ reject }, output) => {
        const rowOf = rowFromExternal(fields);
        const convert = (record: unknown, timestamp: number): Row => {
          const given = isUpdating ? (record as Change<unknown>).row : record;
          if (typeof given !== 'object' || given === null)
            throw new UsageError(`A table's rows are objects, not ${inspect(given)}`);
          const object = eventTime === undefined ? given : { ...given, [eventTime]: new Date(timestamp) };
          return rowOf(object, isUpdating ? opOf(record as Change<unknown>) : INSERT);
        };
        return {
          record(record, timestamp) {
            let row: Row;
            try {
              row = convert(record, timestamp);
            } catch (error) {
              return reject(error, record);
            }
            output.record(row, timestamp);
          },
        };
      };
      return chained(stream, operatorStep('ToRows', create));
    },
  };
}

function opOf({ op }: Change<unknown>): Op {
  const index = OP_NAMES.indexOf(op);
  if (index < 0) throw new UsageError(`The op of a change is one of ${OP_NAMES.join(', ')}, not ${inspect(op)}`);
  return index as Op;
}

/** The stream's timestamps are those of the table's first event-time column. */
export function streamSink(wanted: ResultsWanted, use: (stream: DataStream<unknown>) => void): Connector {
  const results = resultsConnector((columns): ((row: Row) => unknown) => {
    const objectOf = rowToExternal(columns);
    return wanted !== 'changes' ? objectOf : (row) => ({ op: OP_NAMES[row.op], row: objectOf(row) });
  }, use);
  return {
    ...results,
    write(rows, sink, context) {
      const [input] = sink.inputs;
      const time = input.fields.find(({ id }) => propertiesOf(input).roles.get(id)?.kind === 'eventTime');
      results.write!(time ? timedRows(input, columnOf(time), context) : rows, sink, context);
    },
  };
}
