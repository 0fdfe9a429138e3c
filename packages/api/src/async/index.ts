export { isOutage } from '@millrace/core';
export {
  type AsyncFlatMapper,
  type AsyncMapper,
  type AsyncOptions,
  flatMapAsyncStep,
  mapAsyncStep,
} from './map-async.ts';
export type { AsyncContext } from './map-operator.ts';
export type { RetryOptions } from './policy.ts';
export type { AsyncProcessContext, AsyncProcessOptions, AsyncProcessor } from './process-async.ts';
