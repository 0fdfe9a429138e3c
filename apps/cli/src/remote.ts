// What every command that talks to a server shares: finding it, a time limit, progress, and errors that say what to do.

import { resolve } from 'node:path';
import type { Command } from 'commander';
import { formatDuration, LONGEST_TIMER_MS } from '@millrace/core';
import { ApiError, createClient, type Client } from '@millrace/protocol/client';
import { findJob } from './find-job.ts';
import { ConnectionError, httpTransport } from './http-transport.ts';
import { localToken } from './local-server.ts';
import { CommandError, type OutputOptions, type Result } from './output/result.ts';
import { withSpinner, type SetLabel } from './output/spinner.ts';
import { addSettingFlags } from './settings/flags.ts';
import { readSettings } from './settings/read.ts';
import { clientSettings, defaultDataDir } from './settings/table.ts';
import { defaultPort, interval } from './values.ts';

export interface RemoteOptions extends OutputOptions {
  /** Milliseconds. */
  readonly timeout?: number;
}

export interface Remote {
  readonly url: string;
  readonly client: Client;
  /** Says on a terminal what is being waited for. */
  readonly show: SetLabel;
}

export interface RemoteJob extends Remote {
  readonly jobId: string;
}

export function serverCommand(program: Command, name: string, description: string): Command {
  return addSettingFlags(program.command(name).description(description), clientSettings).option(
    '--timeout <time>',
    'stop waiting after this long, and fail',
    interval,
  );
}

export const jobHelp = "the job's id, the start of its id, or its name";

export function jobCommand(program: Command, name: string, description: string): Command {
  return serverCommand(program, name, description).argument('<job>', jobHelp);
}

export async function withServer(options: RemoteOptions, talk: (remote: Remote) => Promise<Result>): Promise<Result> {
  const { server: url = ownServerUrl(options), ...settings } = readSettings([...clientSettings, 'dataDir'], options);
  const token = settings.token ?? localToken(settings.dataDir ?? resolve(defaultDataDir), url);
  const client = createClient(url, { token, transport: httpTransport });
  try {
    return await withSpinner((show) => within(options.timeout, talk({ url, client, show })));
  } catch (error) {
    throw explain(error, url);
  }
}

export function withJob(
  job: string,
  options: RemoteOptions,
  talk: (job: RemoteJob) => Promise<Result>,
): Promise<Result> {
  return withServer(options, async (remote) => talk({ ...remote, jobId: await findJob(remote.client, job) }));
}

export function jobPage(serverUrl: string, jobId: string): string {
  return `${serverUrl}/#/jobs/${jobId}`;
}

/** Where `millrace start` listens with the same settings. */
function ownServerUrl(options: RemoteOptions): string {
  const {
    host = 'localhost',
    port = defaultPort,
    basePath = '',
    tlsCert,
  } = readSettings(['host', 'port', 'basePath', 'tlsCert'], options);
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : host.includes(':') ? `[${host}]` : host;
  return `${tlsCert === undefined ? 'http' : 'https'}://${name}:${port}${basePath.replace(/\/$/, '')}`;
}

export function within<T>(limitMs: number | undefined, work: Promise<T>): Promise<T> {
  if (limitMs === undefined) return work;
  const message = `No outcome within ${formatDuration(limitMs)}. What the server has begun, it goes on with.`;
  return new Promise((resolve, reject) => {
    setTimeout(reject, Math.min(limitMs, LONGEST_TIMER_MS), new CommandError(message)).unref();
    work.then(resolve, reject);
  });
}

function explain(error: unknown, url: string): unknown {
  if (error instanceof ApiError) {
    const { status, location } = error;
    const message =
      status === 401
        ? `The server at ${url} did not get its token. Give it in MILLRACE_TOKEN, or with --token-file.`
        : error.message;
    return new CommandError(message, { status: status >= 400 ? status : undefined, location });
  }
  if (!(error instanceof ConnectionError)) return error;
  const { code, message, hadAnswered } = error;
  if (hadAnswered) return new CommandError(`Lost the server at ${url}: ${message}`);
  if (code === 'ECONNREFUSED') {
    return new CommandError(
      `No server is running at ${url}. Start one with "millrace start", or name another with --server.`,
    );
  }
  const advice = /SELF_SIGNED|UNABLE_TO/.test(code) ? '. To trust it, set NODE_EXTRA_CA_CERTS to its certificate.' : '';
  return new CommandError(`Cannot reach ${url}: ${message}${advice}`);
}
