import { type OperatorFactory, recordCopier } from '@millrace/core';
import { type PairFunction, pairing } from './pairing.ts';
import { listKeeper } from './partitions.ts';
import { RecordList } from './spill/record-list.ts';

/** The second input is broadcast, and is kept in a list that each record of the first goes through. */
export function crossOperator(fn: PairFunction): OperatorFactory {
  return (context, output) => {
    const { flow } = context;
    const batch = context.batch!;
    const { emit } = pairing(context, output, { fn }, false);
    const rights = new RecordList(batch, batch.memoryBytes / 2);
    const copy = recordCopier();

    function meetRest(left: unknown): void {
      while (rights.hasNext) {
        if (--flow.budget < 0 && flow.mustPause()) return flow.defer(meetRest.bind(null, left));
        emit(copy(left), rights.next());
      }
    }

    return {
      secondRecord: listKeeper(context, rights),
      record(left) {
        rights.rewind();
        meetRest(left);
      },
      keepsInput: (side) => side === 'second',
      finish: () => void (batch.isConstant.second || rights.clear()),
    };
  };
}
