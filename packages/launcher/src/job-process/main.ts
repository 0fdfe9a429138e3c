// The main thread of a job's process.

import { Worker } from 'node:worker_threads';
import { resolveSecretArguments, toFailure, type PushOutcome } from '@millrace/core';
import { loadLockingEarly, startWorkersEarly } from '@millrace/runtime';
import { serveCachedFiles } from '../cached-files/lookup.ts';
import { engineFiles, loadApiEarly } from '../engine-files.ts';
import type { Preparation, Question, Request, StartRequest } from '../messages.ts';
import { noteAdmission } from './admission.ts';
import { endProcess, guardProcess, report } from './process-end.ts';
import { runScript, type RunningScript } from './run-script.ts';
import { noteStopping } from './stop-signals.ts';

const NOT_STARTED = 'The job is not running just now: it is starting, or restarting';

/** By the id of their push. */
const pushPieces = new Map<number, Buffer[]>();
let script: RunningScript | undefined;

const { workers, locking } = JSON.parse(process.argv[2]) as Preparation;
leaveDeletedFolder();
startWorkersEarly(engineFiles.worker, workers);
new Worker(engineFiles.watchdog, { execArgv: [] }).unref();
guardProcess();
loadApiEarly();
if (locking) loadLockingEarly();

process.on('message', (request: Request) => {
  switch (request.type) {
    case 'start':
      return start(request);
    case 'cancel':
      noteStopping();
      if (script) script.cancel();
      else void endProcess();
      break;
    case 'request':
      if (request.request.type === 'suspend') noteStopping();
      return void answer(request.id, request);
    case 'inspect':
    case 'push':
      return void answer(request.id, request);
    case 'push-piece':
      return void piecesWith(request.id, request.base64);
    case 'admission':
      noteAdmission(request.refusal);
  }
});

function start(request: StartRequest): void {
  // From here on, only the script keeps the process alive.
  process.channel?.unref();
  // Only now, or Node would search each of the engine's files for a map.
  process.setSourceMapsEnabled(true);
  serveCachedFiles(request.filesDir);
  enter(request.cwd);
  process.argv.splice(2, Infinity, ...request.args);
  const args = resolveSecretArguments(request.args);
  script = runScript(request);
  // Before the script has loaded, but after its launch has been identified by the references, which outlast the values.
  process.argv.splice(2, Infinity, ...args);
}

/** Until it is told its job, it is in the launcher's folder. If that has been deleted, no thread could start. */
function leaveDeletedFolder(): void {
  try {
    process.cwd();
  } catch {
    process.chdir('/');
  }
}

function enter(folder: string): void {
  try {
    process.chdir(folder);
  } catch (error) {
    throw new Error(`Cannot start the job in ${folder}: ${toFailure(error).message}`, { cause: error });
  }
}

function piecesWith(id: number, base64: string): Buffer[] {
  const pieces = pushPieces.get(id) ?? [];
  pieces.push(Buffer.from(base64, 'base64'));
  pushPieces.set(id, pieces);
  return pieces;
}

async function replyTo(id: number, question: Question): Promise<unknown> {
  if (question.type === 'push') {
    const { input, base64, contentType, key } = question;
    const body = Buffer.concat(piecesWith(id, base64));
    pushPieces.delete(id);
    const early: PushOutcome = { refusal: 'unavailable', message: NOT_STARTED };
    return script?.push(input, { body, contentType, key }) ?? early;
  }
  if (!script) throw new Error(NOT_STARTED);
  return question.type === 'request' ? script.request(question.request) : script.inspect(question.query);
}

async function answer(id: number, question: Question): Promise<void> {
  try {
    report({ type: 'reply', id, reply: await replyTo(id, question) });
  } catch (error) {
    report({ type: 'refusal', id, message: toFailure(error).message });
  }
}
