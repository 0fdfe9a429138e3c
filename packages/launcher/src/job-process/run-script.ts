import {
  inputHost,
  UsageError,
  type JobEvent,
  type JobReply,
  type JobRequest,
  type RecoverySettings,
} from '@millrace/core';
import { hostJob, type JobHost } from '@millrace/runtime';
import { engineFiles } from '../engine-files.ts';
import type { StartRequest } from '../messages.ts';
import { tuneCompiler } from '../tuning.ts';
import { askForSlots } from './admission.ts';
import { Inputs } from './inputs.ts';
import { inspectorOf } from './inspect-threads.ts';
import { trackOpenLines } from './open-lines.ts';
import { endProcess, failProcess, report } from './process-end.ts';
import { deferStopSignals } from './stop-signals.ts';

/** How long open handles may keep the process once a script that awaited its job has run its last line. */
const lingerMs = 1000;
/** The same for a script that did not await it at the top level, as with `main()`: it may well have more to do. */
const unawaitedLingerMs = 10_000;

export type RunningScript = Pick<JobHost, 'cancel' | 'request' | 'inspect'> & Pick<Inputs, 'push'>;

/** Runs the job's script, and ends the process when the script is done. */
export function runScript({
  bundleUrl,
  scratchDir,
  filesDir,
  settings,
  needsAdmission,
  openLinesFile,
}: StartRequest): RunningScript {
  let evaluated = false;
  let started = 0;
  let running = 0;
  let canceled = false;
  let isDurable = false;
  let linger: NodeJS.Timeout | undefined;
  /** It is ending with a checkpoint, which another process is to go on from. */
  let isSuspending = false;

  const inputs = new Inputs(settings.inputs?.dir);
  if (settings.inputs) inputHost.current = inputs;
  const admit = needsAdmission ? askForSlots : undefined;
  const host = hostJob({
    ...settings,
    admit,
    workerFile: engineFiles.worker,
    bundleUrl,
    scratchDir,
    filesDir,
    onEvent,
  });

  function onEvent(event: JobEvent): void {
    const isEnd = event.type === 'finished' || event.type === 'failed' || event.type === 'canceled';
    if (isEnd) for (const backlog of inputs.close()) if (!isSuspending) warn(backlog);
    report({ type: 'event', event });
    if (event.type === 'started') onStarted(event.recovery);
    if (event.type === 'running') tuneCompiler();
    // Later executions would take what a stopped one has written for its whole result.
    if (event.type === 'finished' && event.result.savepoint !== undefined) cancel();
    if (isEnd) onExecutionEnded();
    if (event.type === 'dry-run') void endProcess();
  }

  async function request(request: JobRequest): Promise<JobReply> {
    if (request.type === 'stop') return inputs.sealedFor(() => host.request(request));
    const reply = await host.request(request);
    isSuspending ||= request.type === 'suspend' || request.type === 'cancel-with-savepoint';
    return reply;
  }

  function onStarted(recovery: RecoverySettings): void {
    inputs.noteStarted(recovery);
    if (recovery.checkpointDir !== null) becomeDurable();
    clearTimeout(linger);
    started++;
    running++;
  }

  function onExecutionEnded(): void {
    clearTimeout(linger);
    running = Math.max(0, running - 1);
    if (running === 0 && evaluated) after(canceled ? lingerMs : unawaitedLingerMs, abandon);
  }

  function becomeDurable(): void {
    if (isDurable) return;
    isDurable = true;
    deferStopSignals();
    if (openLinesFile !== undefined) trackOpenLines(openLinesFile);
  }

  function cancel(): void {
    canceled = true;
    host.cancel();
    if (running === 0) void endProcess();
  }

  function onEvaluated(): void {
    evaluated = true;
    if (running > 0) return;
    if (started > 0) after(lingerMs, finish);
    else after(unawaitedLingerMs, () => warn('The script has not called env.execute() yet, so no job is running'));
  }

  function after(ms: number, action: () => void): void {
    linger = setTimeout(action, ms).unref();
  }

  function abandon(): void {
    if (!canceled) warn('The job has ended, so its script is stopped. Await at the top level what must finish first');
    finish();
  }

  function finish(): void {
    try {
      if (!evaluated) throw new UsageError('The script awaits a promise that never settles');
      if (!canceled) host.assertExecuted();
      void endProcess();
    } catch (error) {
      failProcess(error);
    }
  }

  if (settings.checkpointDir !== undefined) becomeDurable();
  process.once('beforeExit', finish);
  import(bundleUrl).then(onEvaluated, failProcess);

  return { cancel, request, push: (name, push) => inputs.push(name, push), inspect: inspectorOf(host, bundleUrl) };
}

function warn(message: string): void {
  report({ type: 'event', event: { type: 'warning', message } });
}
