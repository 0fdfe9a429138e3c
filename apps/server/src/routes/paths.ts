// Paths from requests. They are judged by where they really lead, so a symbolic link gets nowhere that its name could not.

import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { toFailure } from '@millrace/core';
import { isRemote, resolvePath } from '@millrace/files';
import { Refusal } from '../http/errors.ts';
import type { DataFolder } from '../storage/data-folder.ts';

const URL_START = /^(file:|[a-z][\w+.-]+:\/\/)/i;

/** A path or `file:` URL from a request, as an absolute path. */
export function localPath(given: string, base = '.'): string {
  if (!URL_START.test(given)) return resolve(base, given);
  // A URL parser would take `file:x` for `/x`.
  if (/^file:(?!\/)/i.test(given)) throw new Refusal(400, `${given} must have an absolute path, as in file:///backups`);
  try {
    return resolve(fileURLToPath(given));
  } catch (error) {
    throw new Refusal(400, `${given} is not a path on the server's machine: ${toFailure(error).message}`);
  }
}

/**
 * Where savepoints may be made or deleted. A relative path stays in the data folder's `savepoints`. An absolute one, as
 * Flink's CLI sends, may be anywhere but among the jobs' files.
 */
export function savepointPlace({ jobsDir, savepointsDir }: DataFolder, given: string): string {
  if (given.split(/[\\/]/).includes('..'))
    throw new Refusal(400, `A savepoint's path cannot have ".." in it: ${given}`);
  const place = wholePath(given, savepointsDir);
  if (isRemote(place) || isWithin(place, savepointsDir)) return place;
  const isSaidToBeInside = (place + sep).startsWith(savepointsDir + sep);
  if (isSaidToBeInside || !(isAbsolute(given) || URL_START.test(given))) {
    throw new Refusal(400, `${given} leads out of ${savepointsDir} by a symbolic link`);
  }
  if (!isWithin(place, jobsDir)) return place;
  throw new Refusal(400, `A savepoint cannot go into ${jobsDir}, where old files are deleted: choose another folder`);
}

export function isWithin(path: string, folder: string): boolean {
  return !isRemote(path) && (realPlace(path) + sep).startsWith(realPlace(folder) + sep);
}

export function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** As `localPath`, or a path in a store such as S3. */
export function wholePath(given: string, base: string): string {
  if (!isRemote(given)) return localPath(given, base);
  try {
    return resolvePath(given);
  } catch (error) {
    throw new Refusal(400, toFailure(error).message);
  }
}

/** With the links resolved in as much of it as exists. */
function realPlace(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    if (isLink(path)) throw new Refusal(400, `${path} is a symbolic link that leads nowhere`);
    return dirname(path) === path ? path : join(realPlace(dirname(path)), basename(path));
  }
}
