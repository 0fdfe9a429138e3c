import { availableParallelism, freemem, totalmem } from 'node:os';
import type { ClusterOverview, DashboardConfig, JobState, TaskManager, TaskManagerDetails } from '@millrace/protocol';
import type { Cluster } from '../jobs/cluster.ts';

/** The release whose API this is. Clients choose their requests by it. */
export const FLINK_VERSION = '2.3.0';
const REVISION = 'millrace';

/** Where every subtask runs. */
export const ENDPOINT = 'localhost';

export function clusterOverview({ slots, jobs }: Cluster): ClusterOverview {
  const count = (state: JobState): number => jobs.filter((job) => job.state === state).length;
  const [finished, cancelled, failed] = [count('FINISHED'), count('CANCELED'), count('FAILED')];
  return {
    taskmanagers: 1,
    'slots-total': slots.total,
    'slots-available': slots.available,
    'jobs-running': jobs.length - finished - cancelled - failed,
    'jobs-finished': finished,
    'jobs-cancelled': cancelled,
    'jobs-failed': failed,
    'flink-version': FLINK_VERSION,
    'flink-commit': REVISION,
  };
}

export function dashboardConfig(mayChange: boolean): DashboardConfig {
  return {
    'refresh-interval': 500,
    'timezone-name': Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC',
    'timezone-offset': new Date().getTimezoneOffset() * -60_000,
    'flink-version': FLINK_VERSION,
    'flink-revision': REVISION,
    features: { 'web-submit': mayChange, 'web-cancel': mayChange, 'web-rescale': mayChange, 'web-history': false },
  };
}

export function taskManager(cluster: Cluster): TaskManager {
  const { id, slots } = cluster;
  return {
    id,
    path: ENDPOINT,
    dataPort: -1,
    jmxPort: -1,
    // Despite its name, Flink's field holds the time of the last heartbeat.
    timeSinceLastHeartbeat: Date.now(),
    slotsNumber: slots.total,
    freeSlots: slots.available,
    assignedTasks: allocatedSlots(cluster).reduce((sum, { assignedTasks }) => sum + assignedTasks, 0),
    hardware: { cpuCores: availableParallelism(), physicalMemory: totalmem(), freeMemory: freemem(), managedMemory: 0 },
  };
}

/** A slot runs the subtask of its own index, of every vertex that has one. */
export function allocatedSlots({ liveJobs }: Cluster): TaskManagerDetails['allocatedSlots'] {
  return liveJobs.flatMap((job) => {
    const graph = job.state === 'RUNNING' ? job.execution?.graph : undefined;
    return Array.from({ length: graph?.slots ?? 0 }, (_, slot) => ({
      jobId: job.id,
      assignedTasks: graph!.vertices.filter(({ parallelism }) => slot < parallelism).length,
    }));
  });
}
