// Connects a subtask to those that read its results, as the deployment says.

import { NamelessFile } from '../batch/spill-file.ts';
import { type Stretches, storingPipe } from '../batch/stored-pipes.ts';
import { peersOf, ringBetween } from '../exchange/channels.ts';
import { Sender, type SenderOptions } from '../exchange/sender.ts';
import { SpillingPipe } from '../loops/spilling-pipe.ts';
import type { Exchange } from '../topology.ts';
import type { SubtaskFlow } from './flow.ts';
import type { Incidents } from './incidents.ts';
import type { Temporaries } from './temporaries.ts';
import { doorbellOf, type Placement } from './wiring.ts';

export interface Outlets {
  readonly senders: readonly [Exchange, Sender][];
  /** They are to be forwarded at each turn. */
  readonly spilling: readonly SpillingPipe[];
  /** By exchange and consumer, what has been written to blocking exchanges. */
  readonly stored: ReadonlyMap<number, Stretches[]>;
}

export function openOutlets(
  { topology, deployment, vertex, subtask, network }: Placement,
  { flow, incidents, temporaries }: { flow: SubtaskFlow; incidents: Incidents; temporaries: Temporaries },
): Outlets {
  const { nodes, keyGroups, bufferTimeout } = topology.plan;
  const spilling: SpillingPipe[] = [];
  const stored = new Map<number, Stretches[]>();

  function channelsOf(exchange: Exchange): SenderOptions['channels'] {
    const consumers = peersOf(exchange, subtask, 'consumer');
    if (exchange.kind === 'blocking') {
      const { descriptor, channels } = deployment.stage!.stored.get(exchange.index)![subtask];
      const file = new NamelessFile(deployment.scratchDir, descriptor);
      const bell = doorbellOf(deployment, subtask);
      stored.set(exchange.index, channels);
      return consumers.map((consumer) => ({ ring: storingPipe(file, channels[consumer]), bell }));
    }
    return consumers.map((consumer) => {
      const bell = doorbellOf(deployment, consumer);
      if (network) return { ring: network.pipeTo(exchange, consumer), bell };
      const ring = ringBetween(exchange, deployment.rings[exchange.index], subtask, consumer);
      if (!exchange.spills) return { ring, bell };
      spilling.push(new SpillingPipe(ring, bell, temporaries.openSpillFile));
      return { ring: spilling.at(-1)!, bell };
    });
  }

  const senders = topology.exchanges
    .filter(({ producer }) => producer === vertex)
    .map((exchange): [Exchange, Sender] => [
      exchange,
      new Sender({
        channels: channelsOf(exchange),
        partitioning: exchange.partitioning,
        subtask,
        keyGroups,
        flow,
        hasTimestamps: nodes[exchange.from].hasTimestamps,
        sendsEachRecord: bufferTimeout === 0,
        rejectValue: incidents.of(nodes[exchange.from]).failOn,
        rejectKey: incidents.of(nodes[exchange.consumer.nodes[0]]).reject,
      }),
    ]);
  return { senders, spilling, stored };
}
