import type { Executor } from '@millrace/core';
import { scriptExecutor } from './script-executor.ts';

let current: Executor | undefined;

/** What runs a new environment's jobs. Unless a launcher has set one, the code is a plain script. */
export function currentExecutor(): Executor {
  return current ?? scriptExecutor();
}

export function setExecutor(executor: Executor): void {
  current = executor;
}
