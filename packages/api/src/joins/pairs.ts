import {
  copyValue,
  type KeySelector,
  type OperatorContext,
  type Output,
  refusePromise,
  recordCopier,
} from '@millrace/core';
import { lateRecordHandler } from '../windows/results.ts';
import type { JoinFunction, Side } from './join.ts';

export type AnyJoinFunction = JoinFunction<unknown, unknown, unknown, 'full', unknown>;

/**
 * Emits the result for one pair. The arguments must stay as they are. A side that is missing has `undefined` for its
 * record and its time.
 */
type EmitPair = (
  key: unknown,
  left: unknown,
  leftTimestamp: number | undefined,
  right: unknown,
  rightTimestamp: number | undefined,
  timestamp: number,
) => void;

/** What one subtask of a join does with the records that it is given or finds. */
export interface Pairing {
  readonly emitPair: EmitPair;
  /** A further condition for a pair. */
  readonly passes?: (left: unknown, right: unknown) => boolean;
  readonly late: Readonly<Record<Side, OperatorContext['dropLate']>>;
}

export interface PairedInputs {
  readonly keyOf: Readonly<Record<Side, KeySelector>>;
  readonly pairing: (context: OperatorContext, emit: Output['record']) => Pairing;
}

export interface UsersPairing {
  readonly fn: AnyJoinFunction;
  readonly where?: (left: unknown, right: unknown) => unknown;
  /** The names of the side outputs for late records. */
  readonly lateTo: Readonly<Record<Side, string | undefined>>;
}

/** A user's functions are given copies. */
export function usersPairing({ fn, where, lateTo }: UsersPairing): PairedInputs['pairing'] {
  return (context, emit) => ({
    emitPair: pairEmitter(fn, context, emit),
    passes: where && pairTest(where, context),
    late: { left: lateRecordHandler(context, lateTo.left), right: lateRecordHandler(context, lateTo.right) },
  });
}

function pairTest(where: NonNullable<UsersPairing['where']>, { reject }: OperatorContext): Pairing['passes'] {
  return (left, right) => {
    try {
      return Boolean(refusePromise(where(copyValue(left), copyValue(right))));
    } catch (error) {
      reject(error, { left, right });
      return false;
    }
  };
}

function pairEmitter(fn: AnyJoinFunction, { reject }: OperatorContext, emit: Output['record']): EmitPair {
  const [copyLeft, copyRight] = [recordCopier(), recordCopier()];
  return (key, left, leftTimestamp, right, rightTimestamp, timestamp) => {
    let result: unknown;
    try {
      const context = { key: copyValue(key), timestamp, leftTimestamp, rightTimestamp };
      result = refusePromise(fn(copyLeft(left), copyRight(right), context));
    } catch (error) {
      return reject(error, { left, right });
    }
    emit(result, timestamp);
  };
}
