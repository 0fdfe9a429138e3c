import { inspect } from 'node:util';
import { type Duration, requireFunction, requireOptions, toMilliseconds, UsageError } from '@millrace/core';
import type { NewStep } from '../step.ts';
import { timestampOperator, type TimestampSpec } from './timestamps.ts';

/** Makes the watermarks of one split. Each function gives the watermark that the split has reached, or nothing. */
export interface WatermarkGenerator<T> {
  /** The watermark follows the record. */
  onRecord?(record: T, timestamp: number): number | Date | undefined | void;
  /** Called by the clock, whether records come or not. */
  onTick?(now: number): number | Date | undefined | void;
}

export interface IngestionTimeOptions {
  /** How often time moves on while no record comes, and `onTick` is called. Default 200 ms. */
  readonly tick?: Duration;
}

export interface TimestampOptions<T = unknown> extends IngestionTimeOptions {
  /**
   * How far a record may be behind the newest one of its split and still count; 0 for timestamps that never go back.
   * Unbounded input must state it. Bounded input may leave it out: then nothing is late, and windows fire at its end.
   */
  readonly outOfOrderness?: Duration;
  /** In place of `outOfOrderness`: called once for each split, for a generator of your own. */
  readonly watermarks?: () => WatermarkGenerator<T>;
  /** A split that has been quiet for this long stops holding the watermark back. */
  readonly idleTimeout?: Duration;
  /** While every split is idle, event time goes on at the pace of the clock, so that the last windows close. */
  readonly advanceWhenIdle?: boolean;
  /** A split is not read while it is more than `maxDrift` ahead of the slowest of any source in its `group`. */
  readonly alignment?: { readonly maxDrift: Duration; readonly group?: string };
}

export function timestampStep(timestampOf: unknown, options: TimestampOptions<never>, isBounded: boolean): NewStep {
  requireOptions(
    options,
    ['outOfOrderness', 'watermarks', 'tick', 'idleTimeout', 'advanceWhenIdle', 'alignment'],
    'assignTimestamps',
  );
  const { outOfOrderness, watermarks, idleTimeout, advanceWhenIdle = false, alignment } = options;
  if (watermarks !== undefined && outOfOrderness !== undefined)
    throw new UsageError('Give either outOfOrderness or watermarks, which replaces it');
  if (options.tick !== undefined && watermarks === undefined)
    throw new UsageError('tick is for the onTick of watermarks');
  const hasWatermarks = watermarks !== undefined || outOfOrderness !== undefined;
  if (!hasWatermarks && !isBounded) {
    throw new UsageError(
      'This input never ends, so the job must say how long to wait for records that are out of order: ' +
        "assignTimestamps(fn, { outOfOrderness: '5s' })",
    );
  }
  if (advanceWhenIdle && idleTimeout === undefined)
    throw new UsageError("advanceWhenIdle needs to know when a split is idle: add { idleTimeout: '10s' }");
  if (alignment !== undefined) requireOptions(alignment, ['maxDrift', 'group'], 'alignment');
  if (alignment !== undefined && !hasWatermarks)
    throw new UsageError("alignment goes by watermarks, so it needs a bound such as { outOfOrderness: '5s' }");

  const step = stepOf('assignTimestamps', options, {
    timestampOf: requireFunction(timestampOf, 'assignTimestamps'),
    outOfOrderness: watermarks ? 0 : hasWatermarks ? toMilliseconds(outOfOrderness!, 'outOfOrderness') : Infinity,
    newGenerator: watermarks === undefined ? undefined : checked(requireFunction(watermarks, 'watermarks')),
    idleTimeout: idleTimeout === undefined ? undefined : toMilliseconds(idleTimeout, 'idleTimeout'),
    advanceWhenIdle,
    maxDrift: alignment === undefined ? undefined : toMilliseconds(alignment.maxDrift, 'alignment.maxDrift'),
  });
  return {
    ...step,
    hasIdleTimeout: idleTimeout !== undefined,
    alignmentGroup: alignment && String(alignment.group ?? ''),
  };
}

export function ingestionTimeStep(options: IngestionTimeOptions): NewStep {
  requireOptions(options, ['tick'], 'assignIngestionTime');
  const newGenerator = (): WatermarkGenerator<unknown> => ({
    onRecord: (_, time) => time - 1,
    onTick: (now) => now - 1,
  });
  return stepOf('assignIngestionTime', options, { timestampOf: 'clock', outOfOrderness: 0, newGenerator });
}

function stepOf(name: string, { tick = 200 }: IngestionTimeOptions, spec: Omit<TimestampSpec, 'tick'>): NewStep {
  const create = timestampOperator({ ...spec, tick: Math.max(1, toMilliseconds(tick, 'tick')) });
  // In batch mode time moves only at the end of input, so nothing is late.
  const inBatch = timestampOperator({
    timestampOf: spec.timestampOf,
    outOfOrderness: Infinity,
    newGenerator: undefined,
    tick: Infinity,
  });
  return {
    ...{ name, timestamps: 'assigns' },
    work: { kind: 'operator', create },
    batchWork: { kind: 'operator', create: inBatch },
  };
}

function checked(newGenerator: (nothing?: unknown) => unknown): () => WatermarkGenerator<unknown> {
  return () => {
    const generator = newGenerator() as WatermarkGenerator<unknown> | undefined;
    if (typeof (generator?.onRecord ?? generator?.onTick) === 'function') return generator!;
    throw new UsageError(`watermarks must return an object with onRecord or onTick, not ${inspect(generator)}`);
  };
}
