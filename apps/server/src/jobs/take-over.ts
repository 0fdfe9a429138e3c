// A job's folder says whether it runs, and in which version; the history only adds what is known of it.

import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { toFailure } from '@millrace/core';
import { hasEnded, Id } from '@millrace/protocol';
import { Check } from 'typebox/value';
import { checkpointDirOf, expireJobFolder, hasExpired, removeFolder } from '../storage/job-folder.ts';
import { settledCheckpoint, tidyVersions } from '../storage/job-folder.ts';
import { loadRecord, setStanding, standingOf, storeRecord, type JobRecord } from '../storage/job-record.ts';
import type { Cluster } from './cluster.ts';
import type { Job, JobListing } from './job.ts';
import { trialOf, withTrialFailed, withTrialPassed } from './versions.ts';

interface Found {
  readonly id: string;
  readonly listing: JobListing | undefined;
  /** Read only if the history is not up to date. */
  readonly record?: JobRecord;
}

/** Lists the jobs of earlier servers in the cluster, and gives those that are to be resumed, oldest first. */
export async function takeOver(cluster: Cluster): Promise<Job[]> {
  const { jobsDir } = cluster.data;
  const listings = new Map(cluster.history.listings().map((listing) => [listing.summary.id, listing]));
  const ids = new Set((await readdir(jobsDir)).filter((name) => Check(Id, name)));
  const found: Found[] = [];
  for (const id of ids) {
    const [path, listing] = [join(jobsDir, id), listings.get(id)];
    try {
      const standing = standingOf(path);
      const isActive = standing === 'running' || standing === 'stopping';
      if (standing === undefined || (!isActive && hasExpired(path))) {
        if (standing !== undefined || (await expireJobFolder(path))) cluster.archive.keptStates.add(path);
        ids.delete(id);
      } else if (!isActive && listing && hasEnded(listing.summary.state)) found.push({ id, listing });
      // A history that is only out of reach must not be overwritten with the little that a folder tells.
      else if (isActive || cluster.history.problem === undefined)
        found.push({ id, listing, record: await settle(cluster, path) });
    } catch (error) {
      cluster.log.warn(`The job in ${path} cannot be read, and is left as it is: ${toFailure(error).message}`);
    }
  }
  for (const [id, listing] of listings) if (!ids.has(id)) cluster.forget(cluster.add(id, listing));
  const submitTime = ({ listing, record }: Found): number => record?.submitTime ?? listing!.summary.startTime;
  return found.sort((a, b) => submitTime(a) - submitTime(b)).flatMap((one) => enlist(cluster, one) ?? []);
}

/** Ends whatever the last server was in the middle of. */
async function settle({ log }: Cluster, path: string): Promise<JobRecord> {
  await removeFolder(join(path, 'work'));
  if (standingOf(path) === 'stopping') {
    // Its savepoint may be complete, and a successor running from it.
    log.warn(`The job in ${path} was being stopped when its server died. It is not resumed; its checkpoints stay.`);
    await setStanding(path, 'halted');
  }
  let record = await loadRecord(path);
  // Its session has gone with the last server.
  if (record.versions[0].spec.isQuery && standingOf(path) === 'running') await setStanding(path, 'halted');
  const trial = trialOf(record.versions);
  if (trial) {
    const hasPassed = (await settledCheckpoint(checkpointDirOf(path, trial))) !== trial.trial!.after;
    if (!hasPassed && trial.trial!.hadEnded) await setStanding(path, 'halted');
    const failure = 'The server died before its first checkpoint';
    const verdict = hasPassed ? withTrialPassed(record.versions) : withTrialFailed(record.versions, failure);
    await storeRecord(path, (record = { ...record, ...verdict }));
    log.warn(`The job in ${path} was being changed. Version ${trial.version} ${hasPassed ? 'stays' : 'is undone'}.`);
  }
  await tidyVersions(path, record.versions);
  return record;
}

function enlist(cluster: Cluster, { id, listing, record }: Found): Job | undefined {
  const job = cluster.add(id, listing ?? record!);
  if (record) {
    job.record = record;
    job.relaunch('INITIALIZING');
    const standing = standingOf(job.folder.path);
    if (standing === 'running') return job;
    job.end(standing === 'finished' ? { state: 'FINISHED', lateRecords: 0 } : { state: 'CANCELED' });
    cluster.history.noteChange(job);
  }
  if (record || job.bytes === undefined) cluster.archive.take(job);
  return undefined;
}
