import { type Dirent, readdir } from 'node:fs';
import { basename, relative, sep } from 'node:path';
import { promisify } from 'node:util';
import { OutageError } from '@millrace/core';
import { type FileStatus, fileSystemOf, isRemote, joinPath, limiter, parentOf, unlessMissing } from '@millrace/files';

const HIDDEN_SEGMENT = /(^|\/)_/;
const WILDCARD = /[*?[{]/;

type Listed = Pick<Dirent, 'name' | 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

/** A path that exists is taken literally, whatever its name holds. */
export async function isGlob(path: string): Promise<boolean> {
  return WILDCARD.test(path) && WILDCARD.test((await splitAtExisting(path)).rest);
}

/** The path up to its first segment with a wildcard. */
export async function fixedPart(path: string): Promise<string> {
  if (!WILDCARD.test(path)) return path;
  const { existing, rest } = await splitAtExisting(path);
  const segments = rest.split('/');
  const first = segments.findIndex((segment) => WILDCARD.test(segment));
  return first < 0 ? path : joinPath(existing, ...segments.slice(0, first));
}

/** What a glob matches, in order of name. */
export async function expand(
  path: string,
  onUnlisted: (error: unknown, folder: string) => void,
): Promise<{ path: string; status: FileStatus | undefined }[]> {
  const { glob } = await import('tinyglobby');
  const system = await fileSystemOf(path);
  const { existing, rest } = await splitAtExisting(path);
  const isWanted = (name: string): boolean => HIDDEN_SEGMENT.test(rest) || !HIDDEN_SEGMENT.test(name);
  const statuses = new Map<string, FileStatus>();
  const inTurn = limiter(system.concurrency);

  async function listStored(folder: string): Promise<Listed[]> {
    const entries = await inTurn(() => system.list(folder));
    return entries.flatMap(({ name, status }) => {
      if (/^\.{0,2}$/.test(name)) return [];
      statuses.set(joinPath(folder, name), status!);
      const isFolder = status!.kind === 'folder';
      return { name, isFile: () => !isFolder, isDirectory: () => isFolder, isSymbolicLink: () => false };
    });
  }

  // The library knows only local paths, and passes in silence over a folder that it cannot list.
  const cwd = isRemote(path) ? '/store' : existing;
  const unlisted = new Map<string, unknown>();
  function list(folder: string, options: { withFileTypes: true }, done: (error: null, found: Listed[]) => void): void {
    const name = relative(cwd, folder).replaceAll(sep, '/');
    void (isRemote(path) ? listStored(joinPath(existing, name)) : promisify(readdir)(folder, options))
      .catch(unlessMissing)
      .catch((error: unknown) => void unlisted.set(name, error))
      .then((found) => done(null, found ?? []));
  }
  const fs = { readdir: list as unknown as typeof readdir };
  const pattern = rest.replace(/[()]|^!/g, '\\$&');
  const names = await glob(pattern, { cwd, fs, onlyFiles: false, expandDirectories: false });
  for (const [name, error] of unlisted) {
    if (isWanted(name) && !/(^|\/)\./.test(name)) onUnlisted(error, joinPath(existing, name));
  }
  return names
    .filter(isWanted)
    .sort()
    .map((name) => joinPath(existing, name.replace(/\/$/, '')))
    .map((match) => ({ path: match, status: statuses.get(match) }));
}

async function splitAtExisting(path: string): Promise<{ existing: string; rest: string }> {
  const system = await fileSystemOf(path);
  // Listing says what is wrong with a path that cannot be looked at.
  const unlessRefused = (error: unknown): undefined => {
    if (error instanceof OutageError) throw error;
  };
  const rest: string[] = [];
  let existing = path;
  for (; existing !== parentOf(existing); existing = parentOf(existing)) {
    if (!WILDCARD.test(existing) && isRemote(path)) break;
    if (await system.stat(existing).catch(unlessRefused)) break;
    rest.unshift(basename(existing));
  }
  return { existing, rest: rest.join('/') };
}
