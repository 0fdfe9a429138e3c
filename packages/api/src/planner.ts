// Turns declared steps into a plan: settles each step's parallelism, each edge's strategy, and what is chained.

import { type PlanEdge, type PlanNode, UsageError } from '@millrace/core';
import { optimise } from './batch/optimiser.ts';
import { hasTimestamps, LOOP_EXIT, soleProducer, type Step, type StepInput } from './step.ts';

export interface PlanSettings {
  readonly parallelism: number;
  readonly keyGroups: number;
  readonly chaining: boolean;
}

export function planNodes(declared: readonly Step[], settings: PlanSettings, isBatch: boolean): PlanNode[] {
  if (!declared.some((step) => step.work.kind === 'sink')) {
    throw new UsageError(
      'The job has no sink, so its results would go nowhere. End a stream with print() or sinkTo(…)',
    );
  }
  const uids = declared.flatMap((step) => step.uid ?? []);
  const repeated = uids.find((uid, index) => uids.indexOf(uid) !== index);
  if (repeated !== undefined) throw new UsageError(`Two steps have the uid "${repeated}". Each needs its own`);

  const withSource = new Set(declared.filter((step) => step.timestamps === 'assigns').flatMap(pathFromSource));
  function parallelismOf(step: Step): number {
    const followsInput =
      withSource.has(step) ||
      (step.followsInput && soleProducer(step) !== undefined) ||
      (step.timestamps === 'assigns' && step.inputs.length === 1 && !step.inputs[0].partitioning);
    if (step.singleBecause) return 1;
    return step.parallelism ?? (followsInput ? parallelismOf(step.inputs[0].from) : settings.parallelism);
  }

  const steps = isBatch ? optimise(declared, parallelismOf) : declared;
  const nodes: PlanNode[] = [];
  for (const step of steps) {
    const producers = step.inputs.map(({ from }) => steps.indexOf(from));
    const parallelism = parallelismOf(step);
    const inputs = step.inputs.map((input, i) => edge(step, input, producers[i], nodes[producers[i]], parallelism));
    const goesByKey =
      inputs.some(({ partitioning }) => partitioning.strategy === 'HASH') || (step.feedback && !isBatch);
    if (goesByKey && parallelism > settings.keyGroups) {
      throw new UsageError(
        `"${step.name}" has parallelism ${parallelism}, but there are only ${settings.keyGroups} key groups to share ` +
          'out. Raise them with createEnvironment({ keyGroups })',
      );
    }
    const isOneToOne = inputs.length === 1 && inputs[0].partitioning.strategy === 'FORWARD';
    const isCutOff =
      step.startsChain ||
      step.feedback ||
      step.inputs.some(({ from, sideOutput }) => from.endsChain || sideOutput === LOOP_EXIT);
    nodes.push({
      name: step.name,
      uid: step.uid,
      work: step.work,
      inputs,
      loop: step.loop,
      parallelism,
      isChained: isOneToOne && !isCutOff && (settings.chaining || withSource.has(step)),
      hasTimestamps: hasTimestamps(step),
      hasIdleTimeout: step.hasIdleTimeout,
      skipsFailures: step.skipsFailures ?? false,
      isGenerated: step.isGenerated,
      startOver: step.startOver,
      hooks: step.hooks,
      alignmentGroup: isBatch ? undefined : step.alignmentGroup,
      state: step.state?.(step.versioning ?? {}),
      code: [step.code, ...step.inputs.map(({ keyCode }) => keyCode)].join('\n'),
      declaration: step.declaration,
    });
  }
  return nodes.map((node, index) => {
    const feedback = steps[index].feedback?.map((input) => {
      const from = steps.indexOf(input.from);
      return edge(steps[index], input, from, nodes[from], node.parallelism);
    });
    return { ...node, feedback };
  });
}

/**
 * The steps from a source up to `step`, if nothing on the way was told where to run. Those that lead to
 * `assignTimestamps` stay in the source's chain, which is where splits can be told apart.
 */
function pathFromSource(step: Step): Step[] {
  const path: Step[] = [];
  for (let at = step; at.work.kind !== 'source'; at = at.inputs[0].from) {
    if (at.inputs.length !== 1 || at.inputs[0].partitioning) return [];
    path.push(at);
  }
  return path;
}

function edge(
  step: Step,
  { partitioning, sideOutput, isSecond = false }: StepInput,
  from: number,
  producer: PlanNode,
  parallelism: number,
): PlanEdge {
  const isOneToOne = producer.parallelism === parallelism;
  if (partitioning?.strategy === 'FORWARD' && !isOneToOne) {
    throw new UsageError(
      `forward() needs equal parallelism, but "${producer.name}" has ${producer.parallelism} and "${step.name}" has ` +
        `${parallelism}. Use rebalance(), or set them alike`,
    );
  }
  return {
    from,
    sideOutput,
    isSecond,
    partitioning: partitioning ?? { strategy: isOneToOne ? 'FORWARD' : 'REBALANCE' },
  };
}
