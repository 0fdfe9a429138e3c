import { hasEnded, type Client, type JobsOverview } from '@millrace/protocol/client';
import { CommandError } from './output/result.ts';
import { formatTable } from './output/table.ts';
import { formatTime } from './output/units.ts';
import { suggest } from '@millrace/core';

export interface ListedJob {
  readonly id: string;
  readonly name: string;
  readonly state: JobsOverview['jobs'][number]['state'];
  readonly startTime: number;
  readonly endTime: number | null;
}

const mostCandidates = 20;

/** Oldest first. */
export async function listJobs(client: Pick<Client, 'jobs'>): Promise<ListedJob[]> {
  const { jobs } = await client.jobs();
  return jobs
    .map(({ jid: id, name, state, 'start-time': startTime, 'end-time': end }) => {
      return { id, name, state, startTime, endTime: end < 0 ? null : end };
    })
    .sort((a, b) => a.startTime - b.startTime);
}

/** The id of the one job that an id, the start of an id or a name stands for. */
export async function findJob(client: Pick<Client, 'jobs'>, given: string): Promise<string> {
  const jobs = await listJobs(client);
  if (jobs.some(({ id }) => id === given)) return given;
  const fitting = jobs.filter(({ id, name }) => name === given || (given !== '' && id.startsWith(given)));
  const live = fitting.filter(({ state }) => !hasEnded(state));
  const candidates = live.some(({ name }) => name === given) ? live : fitting;
  if (candidates.length === 1) return candidates[0].id;
  if (candidates.length === 0) {
    const near = given && suggest(given, [...new Set(jobs.map(({ name }) => name))]);
    const advice = near ? `Did you mean "${near}"?` : '"millrace list" shows them all.';
    throw new CommandError(`No job has the id or name "${given}". ${advice}`);
  }
  const table = formatJobs(candidates.slice(-mostCandidates));
  throw new CommandError(`"${given}" could mean any of ${candidates.length} jobs. Give its id.\n${table}`, {
    candidates,
  });
}

export function formatJobs(jobs: readonly ListedJob[]): string {
  const rows = jobs.map(({ id, state, startTime, name }) => [id, state, formatTime(startTime), name]);
  return formatTable([['ID', 'STATE', 'STARTED', 'NAME'], ...rows]);
}
