// A slot's Node process is one of the runtime's threads, with Flink's network in place of rings.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize } from 'node:v8';
import { type Plan, releaseHeldOutput, systemClock, toFailure } from '@millrace/core';
import { tuneCompiler } from '@millrace/launcher/hosting';
import {
  allocateAlignment,
  type Command,
  COUNTER,
  countersOf,
  type Deployment,
  Doorbell,
  evaluateAgain,
  type Report,
  runSubtasks,
  Sampler,
  serveThread,
  Splits,
  type Subtask,
  type SubtaskSnapshot,
  topologyOf,
} from '@millrace/runtime/hosting';
import { asSubmitted, type Job } from '../host/job.ts';
import type { Script } from '../host/script.ts';
import type { Connection } from '../wire/connection.ts';
import { JVM } from '../wire/packets.ts';
import { Barriers } from './barriers.ts';
import { FlinkNetwork } from './flink-network.ts';
import { report } from './report.ts';
import { StateFiles } from './state-files.ts';
import { Tasks } from './tasks.ts';

export async function serveSlot(jvm: Connection, script: Script, job: Job, slot: number): Promise<void> {
  script.enter(job.args, job.cwd);
  await evaluateAgain(
    { ...job, bundleUrl: script.bundleUrl, execution: 0 },
    {
      fail: (error) => report(jvm, { type: 'failed', failure: toFailure(error) }),
      serve: (plan) => (servePlan(jvm, asSubmitted(plan, job), slot, script.folder), new Promise(() => {})),
    },
  );
}

function servePlan(jvm: Connection, plan: Plan, slot: number, folder: string): void {
  const topology = topologyOf(plan);
  const doorbells = Doorbell.allocate(topology.slots);
  const doorbell = new Doorbell(doorbells, slot);
  const sampler = new Sampler(topology, new Splits(topology));
  const tasks = new Tasks(jvm, slot, topology, sampler);
  const network = new FlinkNetwork(jvm, slot, () => doorbell.ring());
  const files = new StateFiles(jvm);
  let subtasks: readonly Subtask[] = [];
  /** Snapshots are reported in order, as their prepared output must be committed. */
  let lastSnapshot = Promise.resolve();

  const barriers = new Barriers(tasks.vertices.length, (vertex, barrier) => {
    subtasks.find(({ placement }) => placement.vertex.index === vertex)?.requestBarrier(barrier);
    doorbell.ring();
  });
  const tellThread = serveThread(plan, takeReport, {
    clock: systemClock,
    network,
    run: (own, bell, stop, afterWork) =>
      runSubtasks((subtasks = own), bell, stop, () => (tasks.follow(own), afterWork())),
  });

  function takeReport(news: Report): void {
    if (news.type === 'figures') return sampler.take(news);
    if (news.type === 'gauges') return (sampler.takeGauges(news.subtasks), tasks.sendMetrics());
    if (news.type === 'snapshot') return void (lastSnapshot = lastSnapshot.then(() => reportSnapshot(news.snapshot)));
    if (news.type === 'call' && news.call.type === 'read') return answer(news.callId, files.read(news.call));
    if (news.type === 'call' && news.call.type === 'store-block') return answer(news.callId, files.write(news.call));
    if (news.type === 'call' && news.call.type === 'splits-added')
      return report(jvm, news, { probes: network.probe(news.call.vertex) });
    report(jvm, news);
    if (news.type !== 'ended') return;
    releaseHeldOutput();
    tasks.release();
    jvm.tell(JVM, { type: 'done' });
  }

  function answer(callId: number, answering: Promise<Uint8Array | undefined>): void {
    answering.then(
      (bytes) => tellThread({ type: 'answer', callId, bytes }),
      (error: unknown) => report(jvm, { type: 'failed', failure: toFailure(error) }),
    );
  }

  async function reportSnapshot(taken: SubtaskSnapshot): Promise<void> {
    const { snapshot, ...stored } = await files.finish(taken);
    const disorder = countersOf(topology, sampler.memory, taken.vertex, slot)[COUNTER.disorder];
    report(jvm, { type: 'snapshot', snapshot }, { stored: { ...stored, disorder } });
  }

  function deploy(deployment: Deployment): void {
    const stateDir = deployment.stateDir && join(folder, 'state');
    if (stateDir) mkdirSync(stateDir);
    const own = {
      doorbells,
      counters: sampler.memory,
      alignment: allocateAlignment(plan),
      stateDir,
      scratchDir: folder,
    };
    tuneCompiler();
    tellThread({ type: 'deploy', deployment: { ...deployment, ...own } });
  }

  jvm.on('command', (note, bytes) => {
    const command = deserialize(bytes) as Command;
    if (note.files) files.restored = note.files;
    if (command.type === 'deploy') deploy(command.deployment);
    else if (command.type === 'checkpoint') barriers.announce(command.barrier);
    else tellThread(command);
  });
  jvm.on('barrier', ({ id }, _, vertex) => barriers.reach(vertex, id));
  jvm.on('stop', () => tellThread({ type: 'stop' }));
}
