import type { Plan } from '@millrace/core';
import type { StartThreads } from '../deployment.ts';
import { serveThread } from './thread.ts';

/** Runs every subtask on this thread, where a debugger can follow them. */
export function onCallingThread(plan: Plan): StartThreads {
  return (_slots, onReport) => [{ send: serveThread(plan, (report) => onReport(0, report)), dispose: async () => {} }];
}
