import type { Command } from 'commander';
import {
  ApiError,
  hasEnded,
  type CheckpointStatistics,
  type JobDetails,
  type JobVersion,
} from '@millrace/protocol/client';
import { formatJobs, listJobs } from '../find-job.ts';
import { formatFailure } from '../format-failure.ts';
import { action, type Result } from '../output/result.ts';
import { formatTable } from '../output/table.ts';
import { formatBytes, formatCount, formatTime } from '../output/units.ts';
import { jobCommand, jobPage, serverCommand, withJob, withServer, type RemoteOptions } from '../remote.ts';
import { latestFailure } from '../waiting.ts';

export function addInfoCommands(program: Command): void {
  serverCommand(program, 'list', "list a server's jobs")
    .option('--running', 'only those that have not ended')
    .action(action(list));
  jobCommand(program, 'info', "show a job's state, tasks, checkpoints, versions and last failure").action(action(info));
}

function list(options: RemoteOptions & { readonly running?: boolean }): Promise<Result> {
  return withServer(options, async ({ client }) => {
    const jobs = (await listJobs(client)).filter(({ state }) => !(options.running && hasEnded(state)));
    return { json: { jobs }, text: formatJobs(jobs) };
  });
}

function info(given: string, options: RemoteOptions): Promise<Result> {
  return withJob(given, options, async (remote) => {
    const { url, client, jobId } = remote;
    const [job, { counts, latest }, { versions }, { savepoints }, failure = null] = await Promise.all([
      client.job(jobId),
      client.checkpoints(jobId).catch(withoutCheckpoints),
      client.call('GET /jobs/:jobId/versions', { params: { jobId } }),
      client.call('GET /jobs/:jobId/savepoints', { params: { jobId } }),
      latestFailure(remote),
    ]);
    const facts = [
      ...factsOf(job),
      [
        'Checkpoints',
        counts && `${counts.completed} completed, ${counts.failed} failed${describeLatest(latest?.completed)}`,
      ],
      ['Last savepoint', savepoints.findLast(({ disposed }) => !disposed)?.location],
      ['Dashboard', jobPage(url, jobId)],
    ];
    const sections = [
      formatTable(facts.filter((fact): fact is string[] => Boolean(fact[1]))),
      job.vertices.length > 0 &&
        formatTable([['TASK', 'STATE', 'PARALLELISM', 'RECORDS IN', 'OUT'], ...job.vertices.map(taskRow)]),
      versions.length > 1 && formatTable([['VERSION', 'STATUS', 'CAUSE', 'TIME', 'CODE'], ...versions.map(versionRow)]),
      job.warnings.map((warning) => `Warning: ${warning}`).join('\n'),
      failure && `Last failure:\n${formatFailure(failure)}`,
    ];
    const json = { ...job, checkpoints: counts ? { counts, latest } : null, versions, savepoints, failure };
    return { json, text: sections.filter(Boolean).join('\n\n') };
  });
}

function withoutCheckpoints(error: unknown): Partial<CheckpointStatistics> {
  if (error instanceof ApiError && error.status === 404) return {};
  throw error;
}

function factsOf(job: JobDetails): (string | null | undefined)[][] {
  const dropped = job['dropped-records'];
  return [
    ['Name', job.name],
    ['Id', job.jid],
    ['State', job.state],
    ['Waiting for', job['waiting-for']],
    ['Started', formatTime(job['start-time'])],
    ['Ended', job['end-time'] < 0 ? null : formatTime(job['end-time'])],
    ['Restarts', formatCount(job.restarts)],
    ['Dropped records', dropped && `${formatCount(dropped.late)} late, ${formatCount(dropped.skipped)} skipped`],
    ['Restore path', job['restore-path']],
  ];
}

function describeLatest(checkpoint: CheckpointStatistics['latest']['completed'] | undefined): string {
  return checkpoint
    ? `; the latest at ${formatTime(checkpoint.trigger_timestamp)}, ${formatBytes(checkpoint.state_size)}`
    : '';
}

function taskRow({ name, status, parallelism, metrics }: JobDetails['vertices'][number]): (string | number)[] {
  return [name, status, parallelism, formatCount(metrics['read-records']), formatCount(metrics['write-records'])];
}

function versionRow({ version, status, cause, time, code }: JobVersion): (string | number)[] {
  return [version, status, cause, formatTime(time), code.slice(0, 12)];
}
