import { type Clock, type Plan, systemClock, toFailure, UsageError } from '@millrace/core';
import { diskBackend, heapBackend, type StateBackend } from '@millrace/state';
import type { Command, CoordinatorLink, Deployment, Report } from '../deployment.ts';
import type { Doorbell } from '../exchange/doorbell.ts';
import type { Network } from '../hosting/network.ts';
import { Answerer } from '../inspection/answerer.ts';
import { reportGauges } from '../signals/reporting.ts';
import { OperatorError } from '../subtask/failure.ts';
import { Subtask } from '../subtask/subtask.ts';
import { doorbellOf } from '../subtask/wiring.ts';
import { fingerprintOf, topologyOf } from '../topology.ts';
import { watchMemory } from './memory-watch.ts';
import { runSubtasks } from './scheduler.ts';

/** What time a thread goes by, and who gives its subtasks their turns. */
export interface ThreadDriver {
  readonly clock: Clock;
  readonly run: typeof runSubtasks;
  /** In place of the rings. */
  readonly network?: Network;
}

const FREE_RUNNING: ThreadDriver = { clock: systemClock, run: runSubtasks };

/** One thread's part in running a plan, the same on a worker and on the calling thread. Gives its command handler. */
export function serveThread(
  plan: Plan,
  report: (report: Report) => void,
  driver = FREE_RUNNING,
): (command: Command) => void {
  let current = serveDeployment(plan, report, driver);
  return (command) => {
    if (command.type === 'deploy' && command.deployment.stage)
      current = serveDeployment(plan, report, driver, current.leave());
    current.take(command);
  };
}

interface Serving {
  take(command: Command): void;
  /** Closes its finished subtasks, to make way for the next stage. */
  leave(): Promise<void>;
}

function serveDeployment(
  plan: Plan,
  report: (report: Report) => void,
  driver: ThreadDriver,
  left?: Promise<void>,
): Serving {
  const { clock } = driver;
  const stopping = new AbortController();
  const subtasks: Subtask[] = [];
  const answers = new Map<number, (bytes: Uint8Array | undefined) => void>();
  const answerer = new Answerer(subtasks, clock, report, stopping.signal);
  let callCount = 0;
  let backend: StateBackend | undefined;
  /** Settles when the subtasks exist. */
  let deployed: Promise<Doorbell> | undefined;
  let closed = Promise.resolve();
  let isLeaving = false;

  const coordinator: CoordinatorLink = {
    report,
    call: (call) =>
      new Promise((resolve) => {
        answers.set(++callCount, resolve);
        report({ type: 'call', callId: callCount, call });
      }),
  };

  function fail(error: unknown): void {
    const { failure, origin, cause } =
      error instanceof OperatorError ? error : new OperatorError(toFailure(error), undefined, error);
    report({ type: 'failed', failure, origin, cause });
    stopping.abort();
  }

  async function deploy(deployment: Deployment): Promise<Doorbell> {
    if (deployment.fingerprint !== fingerprintOf(plan)) {
      throw new UsageError(
        'The job declared different steps when a worker thread evaluated it again. ' +
          'Whatever decides its steps, and may vary, belongs in await env.once(fn)',
      );
    }
    await left;
    const { stateDir: dir } = deployment;
    const isCheckpointed = deployment.isCheckpointed && !deployment.stage;
    const topology = topologyOf(plan);
    backend = dir === undefined ? heapBackend() : await diskBackend({ dir, isCheckpointed });
    for (const setup of deployment.subtasks) {
      const placement = {
        topology,
        deployment,
        vertex: topology.vertices[setup.vertex],
        subtask: setup.subtask,
        setup,
        network: driver.network,
      };
      subtasks.push(new Subtask(placement, { coordinator, backend, clock, stop: stopping.signal, fail }));
    }
    return doorbellOf(deployment, deployment.thread);
  }

  async function run(doorbell: Doorbell, isOnHeap: boolean): Promise<void> {
    const checkMemory = watchMemory(plan, subtasks, report);
    const reportLastGauges = reportGauges(subtasks, report);
    let hasFinished = subtasks.length === 0;
    if (hasFinished) report({ type: 'finished' });
    const running = driver.run(subtasks, doorbell, stopping.signal, () => {
      if (isOnHeap) checkMemory();
      if (hasFinished || !subtasks.every((subtask) => subtask.isFinished)) return;
      hasFinished = true;
      report({ type: 'finished' });
    });
    await running.finally(reportLastGauges);
  }

  async function close(): Promise<void> {
    await Promise.all(subtasks.map((subtask) => subtask.close()));
    await backend?.close();
  }

  function tellSubtasks(tell: (subtask: Subtask) => void): void {
    // If deploying fails, that is reported already.
    deployed?.then((doorbell) => (subtasks.forEach(tell), doorbell.ring())).catch(() => {});
  }

  function take(command: Command): void {
    switch (command.type) {
      case 'deploy':
        deployed = deploy(command.deployment);
        closed = deployed
          .then((doorbell) => run(doorbell, command.deployment.stateDir === undefined))
          .catch(fail)
          .then(close)
          .catch(fail);
        return void closed.then(() => isLeaving || report({ type: 'ended' }));
      case 'answer':
        answers.get(command.callId)?.(command.bytes);
        return void answers.delete(command.callId);
      case 'checkpoint':
        return tellSubtasks((subtask) => subtask.requestBarrier(command.barrier));
      case 'resume':
        return tellSubtasks((subtask) => subtask.resume(command.barrierId));
      case 'add-splits':
        return tellSubtasks((subtask) => subtask.addSplits(command));
      case 'drain':
        return tellSubtasks((subtask) => subtask.drain());
      case 'question':
      case 'conclude':
        return void deployed?.then(() => answerer.take(command)).catch(() => {});
      case 'stop':
        return deployed ? stopping.abort() : report({ type: 'ended' });
    }
  }

  function leave(): Promise<void> {
    isLeaving = true;
    stopping.abort();
    return closed;
  }

  return { take, leave };
}
