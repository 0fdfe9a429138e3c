// A busy server: how quickly it answers reads, and what it costs a job to be watched.

import type { Study } from '../study.ts';
import { measureReads } from './reads.ts';
import { forkSockets, inLanes, nextMessage, withServer, type BenchServer } from './server.ts';
import type { SocketsOrder, SocketsTally } from './sockets.ts';
import { countAt, joinFaults } from './targets.ts';
import { measureWatching } from './watching.ts';

const FULL = { running: 20, ended: 1000, clients: 100 };
const LANES = 4;

export interface BusyServer extends BenchServer {
  readonly running: readonly string[];
  readonly ended: readonly string[];
  /** Shares the WebSocket clients among these jobs, or closes them if there are none. Gives their tally so far. */
  readonly watch: (jobIds: readonly string[]) => Promise<SocketsTally>;
}

export const load: Study = async (settings, folder) => {
  const [runningCount, endedCount, clients] = Object.values(FULL).map((full) => countAt(full, settings, 2));
  const limits = { slots: runningCount + LANES + settings.parallelism, 'retain-jobs': endedCount + 1 };
  const sockets = forkSockets();
  return withServer(folder, limits, async (server) => {
    const ended: string[] = [];
    const running: string[] = [];
    await inLanes(endedCount, LANES, async (index) => {
      ended[index] = await server.submit('steady', `Ended ${index}`, { rate: 1e6, size: 100 });
      await server.awaitState(ended[index], 'FINISHED');
    });
    await inLanes(runningCount, LANES, async (index) => {
      running[index] = await server.submit('steady', `Running ${index}`, { rate: 100 });
      await server.awaitState(running[index], 'RUNNING');
    });
    const watch: BusyServer['watch'] = (ids) => {
      const jobIds = Array.from({ length: ids.length && clients }, (_, client) => ids[client % ids.length]);
      sockets.send({ url: server.client.liveUrl, jobIds } satisfies SocketsOrder);
      return nextMessage(sockets);
    };

    const busy = { ...server, running, ended, watch };
    const { jobs } = await server.client.jobs();
    const parts = [await measureReads(busy, settings), await measureWatching(busy, settings)];
    const setting = `With ${runningCount} jobs running, ${endedCount} in history and ${clients} WebSocket clients:`;
    return {
      report: [setting, ...parts.map(({ report }) => report)].join('\n\n'),
      fault: joinFaults([
        jobs.length !== runningCount + endedCount && `The server lists ${jobs.length} jobs`,
        ...parts.map(({ fault }) => fault),
      ]),
    };
  }).finally(() => sockets.kill());
};
