// The main thread of a job's process.

import { Worker } from 'node:worker_threads';
import { engineFiles } from '../engine-files.ts';
import type { Request } from '../messages.ts';
import { endProcess, guardProcess } from './process-end.ts';
import { runScript, type RunningScript } from './run-script.ts';

let script: RunningScript | undefined;

new Worker(engineFiles.watchdog, { execArgv: [] }).unref();
guardProcess();

process.on('message', (request: Request) => {
  switch (request.type) {
    case 'start':
      // From here on, only the script keeps the process alive.
      process.channel?.unref();
      script = runScript(request);
      break;
    case 'cancel':
      if (script) script.cancel();
      else void endProcess();
  }
});
