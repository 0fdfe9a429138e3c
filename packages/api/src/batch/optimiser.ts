// Rewrites the steps of a batch job before they are planned. What depends on the sizes of the data is chosen later, by
// each step as its stage begins.

import { UsageError } from '@millrace/core';
import { type DraftStep, hasTimestamps, isHashed, soleProducer, type Step } from '../step.ts';
import { type ParallelismOf, reusePartitioning } from './placement.ts';
import type { OperatorWork } from './results.ts';
import { sliced } from './sliced.ts';

/** It changes the steps, which no job will use again, and gives them with those that it has added. */
export function optimise(steps: readonly DraftStep[], parallelismOf: ParallelismOf): Step[] {
  const all: Step[] = [];
  for (const step of steps) {
    step.work = step.batchWork ?? step.work;
    step.followsInput ||= followsSort(step);
    refuseSkipping(step);
    if (step.work.kind === 'operator' && isHashed(step.inputs[0]) && !step.needsBatch && !step.batchWork) slice(step);
    else if (!reusePartitioning(step, parallelismOf)) all.push(...halve(step, steps, parallelismOf));
    all.push(step);
  }
  return all;
}

/** What follows a sort stays with it, since an exchange would lose the order. */
function followsSort(step: Step): boolean {
  const producer = soleProducer(step);
  return producer !== undefined && step.feedback === undefined && (producer.sorts === true || followsSort(producer));
}

function refuseSkipping(step: DraftStep): void {
  if (!step.neverSkips) return;
  if (step.skipsFailures) {
    throw new UsageError(
      `"${step.name}" cannot skip failing records, since its function takes many at once. Catch the error inside it`,
    );
  }
  step.isGenerated = true;
}

function slice(step: DraftStep): void {
  const entries = Object.values(step.state?.(step.versioning ?? {})?.entries ?? {});
  if (!entries.some(({ scope }) => scope === 'table' || scope === 'panes')) return;
  const work = step.work as OperatorWork;
  const create = sliced(work.create, {
    hasTimestamps: step.inputs.some(({ from }) => hasTimestamps(from)),
    isSecondBroadcast: step.inputs.some((input) => input.isSecond && !isHashed(input)),
    goesByArrival: step.goesByArrival === true,
    watchesTime: step.watchesTime === true,
  });
  step.work = { ...work, create, usesMemory: true };
}

/** Puts the first half of a step where its records come from. Gives the steps that this adds. */
function halve(step: DraftStep, steps: readonly Step[], parallelismOf: ParallelismOf): Step[] {
  const producer = soleProducer(step);
  const halves = step.halves?.(wantedOf(step, steps));
  if (!halves) return [];
  if (halves.whole && producer && parallelismOf(producer) === 1) {
    step.work = halves.whole;
    return [];
  }
  // A partial result that fails would take good records with it.
  if (step.skipsFailures && isHashed(step.inputs[0])) return [];
  const added = step.inputs.map((input): Step => ({
    ...{ ...halves.before, timestamps: 'none', isBounded: true, followsInput: true },
    ...{ declaration: step.declaration, skipsFailures: step.skipsFailures, isGenerated: step.isGenerated },
    name: `${step.name} (${halves.before.name})`,
    inputs: [{ ...input, partitioning: isHashed(input) ? undefined : input.partitioning }],
    loop: input.from.loop === step.loop ? step.loop : undefined,
  }));
  step.inputs = added.map((from) => ({ from, partitioning: halves.partitioning }));
  step.work = halves.after;
  return added;
}

/** How many of a step's first results anything reads. */
function wantedOf(step: Step, steps: readonly Step[]): number {
  const readers = steps.filter(({ inputs, feedback = [] }) =>
    [...inputs, ...feedback].some(({ from }) => from === step),
  );
  return Math.max(0, ...readers.map((reader) => (soleProducer(reader) && reader.takesFirst) ?? Infinity));
}
