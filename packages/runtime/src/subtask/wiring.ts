// Connects one subtask to its input, as the deployment says.

import { BatchGate } from '../batch/batch-gate.ts';
import { PulledGate } from '../batch/pulled-gate.ts';
import { NamelessFile } from '../batch/spill-file.ts';
import { storedChannels } from '../batch/stage.ts';
import { StoredPipe } from '../batch/stored-pipes.ts';
import type { Deployment, SubtaskSetup } from '../deployment.ts';
import { idlesAsOne, peersOf, ringBetween } from '../exchange/channels.ts';
import { Doorbell } from '../exchange/doorbell.ts';
import { type Channel, Gate } from '../exchange/gate.ts';
import { Inbox } from '../exchange/inbox.ts';
import type { Sender } from '../exchange/sender.ts';
import type { StepHooks } from '../hooks/step-hooks.ts';
import { type Network, NetworkGate } from '../hosting/network.ts';
import { BodyGate } from '../loops/body-gate.ts';
import { HeadGate } from '../loops/head-gate.ts';
import { RoundGate } from '../loops/round-gate.ts';
import type { Exchange, Topology, Vertex } from '../topology.ts';
import { isEndless } from '../vertex-inputs.ts';
import type { Incidents } from './incidents.ts';
import type { Input } from './input.ts';
import { SourceInput, type SourceInputOptions } from './source-input.ts';

export interface Placement {
  readonly topology: Topology;
  readonly deployment: Deployment;
  readonly vertex: Vertex;
  readonly subtask: number;
  readonly setup: SubtaskSetup;
  readonly network?: Network;
}

export function doorbellOf({ doorbells, threadCount }: Deployment, subtask: number): Doorbell {
  return new Doorbell(doorbells, subtask % threadCount);
}

interface InputParts extends Pick<
  SourceInputOptions,
  'flow' | 'coordinator' | 'wakeThread' | 'requestedBarriers' | 'newSplits'
> {
  readonly incidents: Incidents;
  readonly hooks: StepHooks;
  readonly senders: readonly [Exchange, Sender][];
}

export function openInput(placement: Placement, { incidents: all, hooks, senders, ...parts }: InputParts): Input {
  const { topology, deployment, vertex, setup } = placement;
  const { nodes } = topology.plan;
  const [node] = vertex.nodes;
  const { work } = nodes[node];
  if (work.kind === 'source') {
    const incidents = all.of(nodes[node]);
    const { jobName, metrics, isRestored } = hooks.contextOf(node);
    const owner = deployment.owners[node];
    // On Flink, a savepoint is Flink's to take.
    const neverResumes = deployment.stage !== undefined || !(deployment.isCheckpointed || placement.network);
    const context = { jobName, metrics, isRestored, neverResumes, owner, warn: incidents.announce };
    return new SourceInput({ ...parts, node, source: work.source, setup, context, incidents });
  }

  const options = { channels: channelsOf(placement), flow: parts.flow, areOrdered: !setup.followsSplitsInTurn };
  if (placement.network) return new NetworkGate(options, parts.requestedBarriers);
  const { loop } = vertex;
  const readsFirst = deployment.stage?.choices.get(vertex.index)?.readsFirst;
  if (!loop && deployment.stage && work.kind === 'operator' && work.pullsInput) return new PulledGate(options);
  if (!loop) return deployment.stage ? new BatchGate(options, readsFirst) : new Gate(options);
  const onward = senders.flatMap(([{ isInLoop }, sender]) => (isInLoop ? sender : []));
  if (loop.hasRounds) return new RoundGate(options, readsFirst, loop, onward);
  const every = senders.map(([, sender]) => sender);
  if (nodes[node].feedback)
    return new HeadGate(options, every, onward, parts.requestedBarriers, isEndless(topology, vertex));
  return new BodyGate(
    options,
    onward,
    vertex.nodes.filter((node) => nodes[node].loop),
  );
}

function channelsOf({ topology, deployment, vertex, subtask, network }: Placement): Channel[] {
  const { nodes } = topology.plan;
  const exchanges = topology.exchanges.filter(({ consumer }) => consumer === vertex);
  const isTimed = (isSecond: boolean): boolean =>
    exchanges.some((exchange) => exchange.isSecond === isSecond && nodes[exchange.from].hasTimestamps);

  return exchanges.flatMap((exchange): Channel[] => {
    const { from, partitioning, isSecond, index, kind, isInLoop } = exchange;
    const route = { hasTimestamps: nodes[from].hasTimestamps, isKeyed: partitioning.strategy === 'HASH', isSecond };
    const isFeedback = kind === 'feedback';
    const common = { route, isInLoop, isFeedback, peers: idlesAsOne(topology, exchange.producer) ? route : undefined };
    if (kind === 'blocking') {
      const { stored: all, choices } = deployment.stage!;
      return storedChannels(exchange, all, subtask, choices.get(vertex.index)).map(({ descriptor, stretches }) => {
        const stored = new StoredPipe(new NamelessFile(deployment.scratchDir, descriptor), stretches);
        return { ...common, stored, inbox: new Inbox(stored, doorbellOf(deployment, subtask)), isTimeless: false };
      });
    }
    const isTimeless = isFeedback || (!isTimed(isSecond) && isTimed(!isSecond) && !nodes[vertex.nodes[0]].feedback);
    return peersOf(exchange, subtask, 'producer').map((producer) => ({
      ...common,
      inbox: new Inbox(
        network?.pipeFrom(exchange, producer) ?? ringBetween(exchange, deployment.rings[index], producer, subtask),
        doorbellOf(deployment, producer),
      ),
      isTimeless: isTimeless || deployment.splitless[exchange.producer.index].includes(producer),
    }));
  });
}
