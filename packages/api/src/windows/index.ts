export type { TagFor } from '../side-output.ts';
export type { Window, WindowAssigner, WindowBounds } from './assigners.ts';
export { calendar, type CalendarOptions } from './calendar.ts';
export {
  countEvictor,
  deltaEvictor,
  type Evictor,
  type EvictorContext,
  type EvictorOptions,
  timeEvictor,
  type WindowEntry,
} from './evictors.ts';
export type { WindowContext, WindowFiring, WindowProcessor } from './functions.ts';
export {
  globalWindow,
  session,
  sliding,
  slidingCount,
  tumbling,
  tumblingCount,
  type WindowOptions,
} from './standard-assigners.ts';
export {
  continuousTrigger,
  countTrigger,
  deltaTrigger,
  eventTimeTrigger,
  processingTimeTrigger,
  purgingTrigger,
} from './triggers/simple.ts';
export type { Trigger, TriggerAction, TriggerContext } from './triggers/trigger.ts';
export { type EarlyFiring, type TimeoutOptions, timeoutTrigger } from './triggers/wrapping.ts';
export type { WindowedStream } from './windowed-stream.ts';
