import type { OperationStatus } from '@millrace/protocol';
import type { Operation } from '../jobs/operations.ts';

/** Flink spells the field of a failure in one way for savepoints, and in another for checkpoints. */
export function operationStatus<Result>(
  operation: Operation<Result>,
  describe: (result: Result) => OperationStatus['operation'],
  failureField: 'failure-cause' | 'failureCause' = 'failure-cause',
): OperationStatus {
  if (operation.state === 'pending') return { status: { id: 'IN_PROGRESS' } };
  const status = { id: 'COMPLETED' } as const;
  if (operation.state === 'done') return { status, operation: describe(operation.result) };
  const { name, message } = operation.failure;
  return { status, operation: { [failureField]: { class: name, 'stack-trace': `${name}: ${message}`, message } } };
}
