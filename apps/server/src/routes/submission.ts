// From the body of a request to a job's code and settings.

import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { describeFailure, LONGEST_TIMER_MS, toFailure, toMilliseconds, type Duration } from '@millrace/core';
import { fileSystemOf } from '@millrace/files';
import { BundleError, bundleJob, requireValidFiles, type Bundle, type LocatedFailure } from '@millrace/launcher';
import type { Submission } from '@millrace/protocol';
import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { Code } from '../flink/jars/jar-content.ts';
import { CodeRefusal } from '../http/code-refusal.ts';
import { Refusal } from '../http/errors.ts';
import { toMemoryLimit } from '../jobs/memory-limit.ts';
import type { JobSpec } from '../storage/job-record.ts';
import { wholePath } from './paths.ts';

/** The options of a route that takes code. */
export const takingCode = {
  errorHandler(error: FastifyError, _request: FastifyRequest, reply: FastifyReply): void {
    if (!(error instanceof CodeRefusal)) throw error;
    void reply.code(400).send({ errors: [error.message], location: error.location });
  },
};

export function unlessFailed<T extends object>(verdict: T | { readonly failure: LocatedFailure }): T {
  if ('failure' in verdict) throw new CodeRefusal(describeFailure(verdict.failure), verdict.failure.location);
  return verdict;
}

/** Only those that are given, and that an upgrade may change. */
export async function settingsOf(submission: Submission): Promise<Partial<JobSpec>> {
  const { args, parallelism, allowNonRestoredState, stateBackend, memoryLimit, cwd } = submission;
  return {
    ...{ args, parallelism, allowNonRestoredState, stateBackend },
    cwd: cwd === undefined ? undefined : await folderHere(cwd),
    checkpointInterval: millisecondsOf(submission.checkpointInterval, 'checkpointInterval'),
    memoryLimit: memoryLimit === undefined ? undefined : orRefuse(() => toMemoryLimit(memoryLimit)),
  };
}

export function specOf({ name, savepointPath }: Submission, settings: Partial<JobSpec>): JobSpec {
  const { cwd = resolve(), args = [] } = settings;
  const restoreFrom =
    savepointPath === undefined ? undefined : [savepointPath].flat().map((one) => wholePath(one, cwd));
  return { ...settings, name, cwd, args, restoreFrom };
}

export async function requireSavepoints({ restoreFrom = [] }: Pick<JobSpec, 'restoreFrom'>): Promise<void> {
  for (const path of restoreFrom) {
    const refuse = (reason: string): never => {
      throw new Refusal(400, `The server finds no savepoint or checkpoint at ${path} (${reason})`);
    };
    const found = fileSystemOf(path).then((system) => system.stat(path));
    if (!(await found.catch((error: unknown) => refuse(toFailure(error).message)))) refuse('ENOENT');
  }
}

export function timeoutOf({ timeout }: Pick<Submission, 'timeout'>): number | undefined {
  const timeoutMs = millisecondsOf(timeout, 'timeout');
  return timeoutMs && Math.min(timeoutMs, LONGEST_TIMER_MS);
}

export async function bundleOf(
  { source, fileName = 'job.ts', bundle, compiled, files = {} }: Code,
  folder: string,
): Promise<Bundle> {
  if (compiled) return compiled;
  if (source !== undefined && bundle !== undefined) throw new Refusal(400, 'Send "source" or "bundle", not both');
  try {
    if (source?.trim()) return await bundleJob({ source, fileName, folder, files });
    if (!bundle?.trim())
      throw new Refusal(400, 'The request has no job: send its TypeScript text as "source", or a script as "sql"');
    requireValidFiles(files);
    return { code: bundle, files };
  } catch (error) {
    throw error instanceof BundleError ? new CodeRefusal(error.message, error.location) : error;
  }
}

/** A script that never gets to `execute()` runs only for as long as its sender waits. */
export function whileWaiting(reply: FastifyReply): AbortSignal {
  const gone = new AbortController();
  reply.raw.once('close', () => gone.abort());
  return gone.signal;
}

function millisecondsOf(given: number | string | undefined, field: string): number | undefined {
  if (given === undefined) return undefined;
  const milliseconds = orRefuse(() => toMilliseconds(given as Duration, `"${field}"`));
  if (milliseconds > 0) return milliseconds;
  throw new Refusal(400, `"${field}" must be more than 0`);
}

function orRefuse<T>(parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw new Refusal(400, toFailure(error).message);
  }
}

/** The submitter's folder if this machine has it, else the server's. */
async function folderHere(cwd: string): Promise<string> {
  const found = await stat(cwd).catch(() => undefined);
  return resolve(found?.isDirectory() ? cwd : '.');
}
