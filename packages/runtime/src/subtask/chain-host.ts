import { decodeValue, keyGroupsOfSubtask, type OperatorContext } from '@millrace/core';
import { batchContextOf } from '../batch/batch-context.ts';
import type { ChainHost } from '../chain/chain.ts';
import { encode } from '../encoded.ts';
import type { Sender } from '../exchange/sender.ts';
import type { StepHooks } from '../hooks/step-hooks.ts';
import type { Exchange } from '../topology.ts';
import type { Alarms } from './alarms.ts';
import { alignmentGroupOf } from './alignment-groups.ts';
import type { Incidents } from './incidents.ts';
import type { SubtaskState, ThreadServices } from './subtask-state.ts';
import type { Temporaries } from './temporaries.ts';
import type { Placement } from './wiring.ts';

interface SubtaskParts extends Pick<OperatorContext, 'flow' | 'lanes' | 'timeReport'> {
  readonly incidents: Incidents;
  readonly state: SubtaskState;
  readonly hooks: StepHooks;
  readonly alarms: Alarms<number>;
  readonly senders: readonly [Exchange, Sender][];
  readonly temporaries: Temporaries;
}

/** What a subtask gives the steps of its chain. */
export function chainHost(
  placement: Placement,
  { coordinator, clock }: ThreadServices,
  { flow, lanes, timeReport, incidents, state, hooks, alarms, senders, temporaries }: SubtaskParts,
): ChainHost {
  const { deployment, subtask } = placement;
  const { plan } = placement.topology;
  const { parallelism } = placement.vertex;
  return {
    flow,
    incidentsOf: (node) => incidents.of(plan.nodes[node]),
    exitsOf: (node) =>
      senders
        .filter(([{ from }]) => from === node)
        .map(([{ sideOutput }, output]) => ({ output, sideOutput, onlyReads: !output.runsUserFunction })),
    sinkOptionsOf: (node) => ({
      context: {
        ...hooks.contextOf(node),
        owner: deployment.owners[node],
        isCheckpointed: deployment.isCheckpointed,
        send: async (message) =>
          decodeValue((await coordinator.call({ type: 'tell-sink', node, message: encode(message, 'The message') }))!),
      },
      onPrepared: state.steps.get(node)!.onPrepared,
    }),
    contextOf: (node) => ({
      ...incidents.of(plan.nodes[node]),
      ...{ subtask, parallelism, flow, lanes, timeReport, clock },
      batch: batchContextOf(placement, node, temporaries),
      opened: hooks.opened.get(node)!,
      alignment: alignmentGroupOf(plan, deployment.alignment, node, subtask),
      keyGroups: keyGroupsOfSubtask(subtask, plan.keyGroups, parallelism),
      state: state.steps.get(node)!,
      itemsOf: state.steps.get(node)!.itemsOf,
      skipsFailures: plan.nodes[node].skipsFailures,
      wakeAt: (time) => alarms.set(node, time),
      wakeSoon: () => alarms.setSoon(node),
    }),
  };
}
