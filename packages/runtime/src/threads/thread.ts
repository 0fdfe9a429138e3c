import { type Plan, toFailure, UsageError } from '@millrace/core';
import type { Command, Deployment, DroppedRecord, Report } from '../deployment.ts';
import { OperatorError } from '../subtask/failure.ts';
import { Subtask } from '../subtask/subtask.ts';
import { doorbellOf } from '../subtask/wiring.ts';
import { fingerprintOf, topologyOf } from '../topology.ts';
import { runSubtasks } from './scheduler.ts';

/** One thread's part in running a plan, the same on a worker and on the calling thread. Gives its command handler. */
export function serveThread(plan: Plan, report: (report: Report) => void): (command: Command) => void {
  const stopping = new AbortController();
  const awaitingStorage: (() => void)[] = [];
  let isDeployed = false;

  function storeDropped(records: readonly DroppedRecord[]): Promise<void> {
    return new Promise((resolve) => {
      awaitingStorage.push(resolve);
      report({ type: 'dropped', records });
    });
  }

  async function run(deployment: Deployment): Promise<void> {
    const subtasks: Subtask[] = [];
    try {
      if (deployment.fingerprint !== fingerprintOf(plan)) {
        throw new UsageError(
          'The job declared different steps when a worker thread evaluated it again. ' +
            'Whatever decides its steps, and may vary, belongs in await env.once(fn)',
        );
      }
      const topology = topologyOf(plan);
      for (const vertex of topology.vertices) {
        for (let subtask = deployment.thread; subtask < vertex.parallelism; subtask += deployment.threadCount) {
          subtasks.push(new Subtask({ topology, deployment, vertex, subtask }, { report, storeDropped }));
        }
      }
      await runSubtasks(subtasks, doorbellOf(deployment, deployment.thread), stopping.signal);
    } catch (error) {
      const { failure, origin, cause } =
        error instanceof OperatorError ? error : new OperatorError(toFailure(error), undefined, error);
      report({ type: 'failed', failure, origin, cause });
    }
    await Promise.all(subtasks.filter((subtask) => !subtask.isFinished).map((subtask) => subtask.abort()));
    report({ type: 'ended' });
  }

  return (command) => {
    switch (command.type) {
      case 'deploy':
        isDeployed = true;
        return void run(command.deployment);
      case 'dropped-stored':
        return awaitingStorage.shift()?.();
      case 'stop':
        return isDeployed ? stopping.abort() : report({ type: 'ended' });
    }
  };
}
