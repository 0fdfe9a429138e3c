import { OutageError, UsageError } from '@millrace/core';
import type { Server } from './server.ts';

/** The server's refusal of a statement for the values in it. */
export class RowError extends Error {
  // Its message quotes the values, whose words must not be taken for news of an outage.
  readonly status = 422;
}

/** The server has rolled the transaction back to let another go on. */
export class DeadlockError extends OutageError {}

/** What a failure of the client library means. It is not kept as the cause, since it may hold the parameters. */
export function fromLibrary({ dialect, label }: Server, error: unknown): Error {
  if (error instanceof UsageError || error instanceof OutageError || error instanceof RowError) return error;
  const { message, code, detail } = error as NodeJS.ErrnoException & { detail?: string };
  const answer = detail ? `${message}. ${detail}` : message;
  switch (dialect.faultOf(error)) {
    case 'login':
      return new OutageError(`${label} refused the login: ${answer}`);
    case 'outage':
      return new OutageError(`${label} answered: ${answer}`);
    case 'deadlock':
      return new DeadlockError(`${label} answered: ${answer}`);
    case 'row':
      return new RowError(`${label} refused a value: ${answer}`);
    case 'statement':
      return new UsageError(`${label} refused a statement: ${answer}`);
    case undefined:
      return new OutageError(`The connection to ${label} failed: ${message || code}`);
  }
}
