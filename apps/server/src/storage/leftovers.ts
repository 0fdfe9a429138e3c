import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { toFailure } from '@millrace/core';
import { Id } from '@millrace/protocol';
import { Check } from 'typebox/value';
import { expirableBytes, expireJobFolder, removeWorkDir } from './job-folder.ts';
import { loadJob, recordFile, setStanding, standingOf, type StoredJob } from './job-record.ts';
import { beyondRetention, type Retention } from './retention.ts';

/**
 * Goes through what earlier servers left in `jobsDir`. It gives the jobs to resume, by id and oldest first, and holds
 * the rest to the same bounds as this server's ended jobs.
 */
export async function takeOver(jobsDir: string, retention: Retention): Promise<Map<string, StoredJob>> {
  const running: [string, StoredJob][] = [];
  const ended: { path: string; time: number; bytes: number }[] = [];
  for (const id of (await readdir(jobsDir)).filter((name) => Check(Id, name))) {
    const path = join(jobsDir, id);
    try {
      await removeWorkDir(path);
      if (standingOf(path) === 'running') running.push([id, await loadJob(path)]);
      else ended.push({ path, time: await endTime(path), bytes: await expirableBytes(path) });
    } catch (error) {
      console.error(`The job in ${path} cannot be read, and is left as it is: ${toFailure(error).message}`);
    }
  }
  ended.sort((a, b) => a.time - b.time);
  for (const { path } of beyondRetention(ended, retention)) await expireJobFolder(path).catch(console.error);
  return new Map(running.sort(([, a], [, b]) => a.submitTime - b.submitTime));
}

async function endTime(path: string): Promise<number> {
  if (standingOf(path) === 'stopping') {
    // Its savepoint may be complete, and a successor running from it.
    console.error(
      `The job in ${path} was being stopped when its server died. It is not resumed; its checkpoints stay.`,
    );
    await setStanding(path, 'halted');
  }
  const standing = standingOf(path);
  return standing ? (await stat(recordFile(path, standing))).ctimeMs : 0;
}
