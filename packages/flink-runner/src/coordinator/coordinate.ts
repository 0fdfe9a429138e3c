// One attempt's coordinator, in a Node child of the JobManager. It is the runtime's own: it restores, deals splits,
// writes manifests and commits. The script's `execute()` settles here, so what follows it runs here.

import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import {
  describeDropped,
  hideSecretsInReport,
  type JobEvent,
  type JobResult,
  type Plan,
  releaseHeldOutput,
  toFailure,
} from '@millrace/core';
import { evaluateAgain, Execution, topologyOf } from '@millrace/runtime/hosting';
import { tellOfFailure } from '../host/failures.ts';
import { asSubmitted, type Job } from '../host/job.ts';
import type { Script } from '../host/script.ts';
import { cannotRunOnFlink } from '../planner/refusals.ts';
import type { Connection } from '../wire/connection.ts';
import { JVM, KEEPER } from '../wire/packets.ts';
import { FlinkAgenda } from './flink-agenda.ts';
import { FlinkDrops } from './flink-drops.ts';
import { FlinkRun } from './flink-run.ts';
import { Memory } from './memory.ts';
import { RemoteSlots } from './remote-slots.ts';

const never = (): Promise<never> => new Promise(() => {});

export async function coordinate(jvm: Connection, script: Script, job: Job, remembered: string): Promise<void> {
  const launch = script.enter(job.args, job.cwd);
  const memory = new Memory(jvm, remembered);
  /** Aborted when Flink has cancelled the job, or given it up. */
  const ending = new AbortController();
  const ended = once(ending.signal, 'abort');
  let attempt: Promise<unknown> = Promise.resolve();
  let hasFailed = false;
  let hasFinished = false;

  function fail(error: unknown): void {
    if (hasFailed || ending.signal.aborted) return;
    hasFailed = true;
    const failure = toFailure(error);
    const last = memory.judge(failure);
    tellOfFailure(jvm, script.locate(last ?? failure), hasFinished || last !== undefined);
  }

  function onEvent(event: JobEvent): void {
    if (event.type === 'warning') console.error(event.message);
    if (event.type === 'running') memory.save();
    if (event.type === 'checkpoint' && event.checkpoint.status === 'COMPLETED') memory.noteProgress();
    const dropped = event.type === 'finished' && describeDropped(event.result);
    if (dropped) console.error(dropped);
  }

  function end(result: JobResult): void {
    releaseHeldOutput();
    if (!hasFailed) jvm.tell(KEEPER, { type: 'end', result: hideSecretsInReport(result) });
  }

  async function serve(declared: Plan): Promise<JobResult> {
    const plan = forOneAttempt(asSubmitted(declared, job), script.folder);
    const run = new FlinkRun(jvm, job, ending.signal);
    const slots = new RemoteSlots(jvm, run, topologyOf(plan));
    // If Flink restarts the job, this process is killed. Were it to tidy up, it might undo the next attempt's work.
    const onFailure = async (error: unknown): Promise<void> => (fail(error), void (await ended));
    let agenda: FlinkAgenda | undefined;
    const execution = new Execution(plan, {
      ...{ startThreads: slots.start, onEvent, launch, cancel: ending.signal, scratchDir: script.folder },
      host: {
        firstSplits: memory.firstSplits,
        drops: new FlinkDrops(jvm, script.folder, job.dropsAddress),
        schedule: (options) => (agenda = new FlinkAgenda({ ...options, jvm, run, slots, onFailure })),
      },
    });
    const running = execution.run(Promise.resolve({ run, index: 0 }));
    attempt = running.catch(fail);
    const result = await running.catch(never);
    hasFinished = true;
    if (agenda?.wasStopped) return (end(result), never());
    void evaluating.then(() => setImmediate()).then(() => end(result));
    return result;
  }

  jvm.on('stop', () => {
    ending.abort();
    void attempt.then(() => jvm.tell(JVM, { type: 'done' }));
  });
  const evaluating = evaluateAgain(
    { ...job, bundleUrl: script.bundleUrl, execution: 0 },
    {
      serve,
      fail,
      onNewCall() {
        fail(cannotRunOnFlink('A second env.execute() or a later env.once()', 'one script is one Flink job'));
        return never();
      },
    },
  );
  await evaluating;
}

/** Flink restarts it. The folder only tells sources that checkpoints outlast the job. */
function forOneAttempt(plan: Plan, folder: string): Plan {
  const checkpointDir = plan.recovery.checkpoints ? folder : undefined;
  return { ...plan, recovery: { ...plan.recovery, checkpointDir, restart: { strategy: 'none' } } };
}
