import { parentPort } from 'node:worker_threads';
import { toFailure, UsageError } from '@millrace/core';
import type { Report } from '../deployment.ts';
import { evaluateAgain } from './evaluate-again.ts';
import { serveThread } from './thread.ts';
import type { WorkerStart } from './worker-threads.ts';

const NO_NESTING = 'An execution cannot begin inside another, or in the loop over its results';

/** Waits to be told its job. `prepare` is called before the script is evaluated. */
export function runWorker(prepare: (filesDir: string) => void): void {
  parentPort!.once('message', (start: WorkerStart) => {
    process.argv.splice(0, Infinity, ...start.argv);
    for (const name of Object.keys(process.env)) if (!(name in start.env)) delete process.env[name];
    Object.assign(process.env, start.env);
    prepare(start.filesDir);
    evaluate(start);
  });
}

function evaluate(start: WorkerStart): void {
  let isDeployed = false;
  process.once('beforeExit', () =>
    failThread(
      new UsageError(`The job did not reach env.execute() when a worker thread evaluated it again. ${NO_NESTING}`),
    ),
  );
  void evaluateAgain(start, {
    fail: failThread,
    onExecute: (quit) => void (quit && isDeployed && failThread(new UsageError(NO_NESTING))),
    // It never settles, so the code after it runs on the coordinator alone.
    serve(plan) {
      parentPort!.once('message', () => (isDeployed = true)).on('message', serveThread(plan, report));
      return new Promise(() => {});
    },
  });
}

function report(report: Report): void {
  if (report.type === 'failed') return parentPort!.postMessage({ ...report, cause: undefined });
  if (report.type !== 'ended') return parentPort!.postMessage(report);
  // The coordinator ends the thread on this message, so what was printed must have left first.
  const flushes = [process.stdout, process.stderr].filter((stream) => stream.writableLength > 0);
  void Promise.all(flushes.map((stream) => new Promise((done) => stream.write('', done)))).then(() =>
    parentPort!.postMessage(report),
  );
}

function failThread(error: unknown): void {
  report({ type: 'failed', failure: toFailure(error) });
}
