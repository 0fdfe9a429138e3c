import { spawn } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { toFailure, type Failure } from '@millrace/core';
import { BundleError } from './bundle/bundle-error.ts';
import type { JobOutcome, JobProcess, LaunchOptions, LocatedFailure } from './contract.ts';
import { engineFiles } from './engine-files.ts';
import { installBundle } from './job-folder.ts';
import { JobHistory } from './job-history.ts';
import { locateFailure } from './locate-failure.ts';
import type { ReportEnvelope, Request } from './messages.ts';
import { environmentDefaults, nodeFlags } from './tuning.ts';

const cancelGraceMs = 3000;

/** Starts a job in a process of its own, and supervises it. */
export function launchJob(options: LaunchOptions): JobProcess {
  const { cwd, stdio, parallelism, droppedRecordsDir, onEvent } = options;
  const child = spawn(
    process.execPath,
    ['--enable-source-maps', ...nodeFlags, fileURLToPath(engineFiles.jobProcess), ...options.args],
    {
      cwd,
      env: { ...environmentDefaults, ...process.env },
      stdio: [stdio === 'inherit' ? 'inherit' : 'ignore', stdio, stdio, 'ipc', 'pipe'],
    },
  );
  const folder = join(resolve(options.workDir), 'launcher');
  const history = new JobHistory();
  let locate = (failure: Failure): LocatedFailure => failure;
  let launchFailure: LocatedFailure | undefined;

  // A request fails only if the process has ended, and the outcome says why.
  const send = (request: Request): void => void (child.connected && child.send(request, () => {}));

  child.on('message', (envelope: ReportEnvelope | null) => {
    const report = envelope?.millrace;
    if (!report) return;
    history.note(report);
    if (report.type === 'output-closed') cancel();
    if (report.type !== 'event') return;
    const { event } = report;
    onEvent(event.type === 'failed' ? { ...event, failure: locate(event.failure) } : event);
  });
  child.on('error', (error) => {
    launchFailure ??= { name: 'Error', message: `Cannot start the job in ${cwd}: ${error.message}` };
  });
  child.on('exit', () => {
    for (const stream of [child.stdout, child.stderr]) if (stream) endWhenDrained(stream);
  });

  async function start(): Promise<void> {
    try {
      const bundle = await options.bundle;
      const bundleUrl = installBundle(bundle, folder, cwd);
      locate = (failure) => locateFailure(failure, bundle, bundleUrl);
      send({ type: 'start', bundleUrl: bundleUrl.href, parallelism, droppedRecordsDir });
    } catch (error) {
      launchFailure = error instanceof BundleError ? error.failure : toFailure(error);
      child.kill('SIGKILL');
    }
  }

  async function supervise(): Promise<JobOutcome> {
    const [ended] = await Promise.all([
      new Promise<JobOutcome>((settle) => child.on('close', (code, signal) => settle(history.outcome(code, signal)))),
      start(),
    ]);
    await rm(folder, { recursive: true, force: true }).catch(() => {});
    if (launchFailure) return { state: 'FAILED', failure: launchFailure };
    return ended.state === 'FAILED' ? { ...ended, failure: locate(ended.failure) } : ended;
  }

  function cancel(): void {
    history.noteCancel();
    send({ type: 'cancel' });
    setTimeout(() => child.kill('SIGKILL'), cancelGraceMs).unref();
  }

  return { stdout: child.stdout, stderr: child.stderr, outcome: supervise(), cancel };
}

/** A program that the job started may hold its output open for ever, which must not keep the job from ending. */
function endWhenDrained(stream: Readable): void {
  if (stream.destroyed) return;
  let wasEmpty = false;
  const timer = setInterval(() => {
    const isEmpty = stream.readableLength === 0;
    if (wasEmpty && isEmpty) stream.push(null);
    wasEmpty = isEmpty;
  }, 500);
  stream.once('close', () => clearInterval(timer));
}
