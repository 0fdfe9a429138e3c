import { randomUUID } from 'node:crypto';
import { FileError, hasCode, inTheWay, replaced, unlessMissing } from '../errors.ts';
import {
  type Entry,
  type FileStatus,
  type FileSystem,
  isInRange,
  type NameRange,
  type PutOptions,
} from '../file-system.ts';
import { parentOf, splitUrl } from '../paths.ts';
import { publishByRenaming, type Renaming } from '../publish-by-renaming.ts';
import { readingInRanges } from '../remote/ranges.ts';
import { CONCURRENT_REQUESTS } from '../remote/requests.ts';
import { appendingDraft, appendingWriter } from './appending.ts';
import { WebHdfs } from './client.ts';

interface Described {
  readonly pathSuffix: string;
  readonly type: 'FILE' | 'DIRECTORY' | 'SYMLINK';
  readonly fileId: number;
  readonly length: number;
  readonly modificationTime: number;
}

interface Page {
  readonly DirectoryListing: {
    readonly partialListing: { readonly FileStatuses: { readonly FileStatus: readonly Described[] } };
    readonly remainingEntries: number;
  };
}

const KINDS = { FILE: 'file', DIRECTORY: 'folder', SYMLINK: 'other' } as const;

export function openHdfs(root: string): FileSystem {
  const hdfs = new WebHdfs(root);

  async function describe(path: string): Promise<FileStatus> {
    return toStatus((await hdfs.json<{ FileStatus: Described }>('GETFILESTATUS', path)).FileStatus);
  }

  async function describeVersion(file: string, version: string | undefined): Promise<FileStatus> {
    const status = await describe(file);
    if (version !== undefined && version !== status.version) throw replaced(file);
    return status;
  }

  async function readRange(file: string, offset: number, end: number, version?: string): Promise<Buffer> {
    const { size } = await describeVersion(file, version);
    // An offset at the end is an error.
    if (offset >= Math.min(end, size)) return Buffer.alloc(0);
    const length = end - offset;
    const bytes = await hdfs.retrying(() => hdfs.call('OPEN', file, { query: { offset, length }, bytes: length }));
    // OPEN takes no condition, and may have met another file.
    if (version !== undefined) await describeVersion(file, version);
    return bytes;
  }

  /** With an option it is atomic, fails with a reason, and moves nothing into a folder that has the name. */
  async function rename(from: string, to: string, replaces: boolean, signal?: AbortSignal): Promise<void> {
    const query = { destination: `/${splitUrl(to).key}`, renameoptions: replaces ? 'OVERWRITE' : 'NONE' };
    const reply = await hdfs.call('RENAME', from, { query, signal });
    // HttpFS ignores the option, and answers a rename that failed with 200 and {"boolean":false}.
    if (reply.includes('false')) {
      throw new FileError(
        `Cannot rename ${from} to ${to}: the server gave no reason, as HttpFS does. Write through a NameNode's WebHDFS`,
        'EINVAL',
      );
    }
  }

  const remove = async (path: string, recursive = false): Promise<void> =>
    void (await hdfs.json('DELETE', path, { recursive }).catch(unlessMissing));

  /** A rename that was given up may still arrive. With its draft gone, it cannot undo a later one. */
  const givenUp = new Set<string>();
  async function removeGivenUp(): Promise<void> {
    for (const draft of givenUp) {
      await hdfs.call('DELETE', draft);
      givenUp.delete(draft);
    }
  }

  async function put(file: string, content: string, { isNew, signal }: PutOptions): Promise<void> {
    await removeGivenUp();
    const draft = `${file}.${randomUUID()}.draft`;
    await hdfs.call('CREATE', draft, { body: Buffer.from(content), signal });
    await rename(draft, file, !isNew, signal).catch(async (error: unknown) => {
      if (error instanceof FileError) await remove(draft);
      else givenUp.add(draft);
      throw error;
    });
  }

  const renaming: Renaming = {
    // TRUNCATE would wait for the lease of a writer that died, and then for the block's recovery.
    async cut(file, bytes, ending) {
      const copy = appendingWriter(hdfs, `${file}.cut`);
      for await (const chunk of system.read(file, 0, bytes)) await copy.write(chunk);
      await copy.write(ending);
      await copy.finish();
      await rename(`${file}.cut`, file, true);
    },
    async rename(sealed) {
      await rename(sealed.hidden, sealed.target, false).catch((error: unknown) => {
        throw hasCode(error, 'EEXIST') ? inTheWay(sealed) : error;
      });
    },
  };

  const system: FileSystem = {
    isObjectStore: false,
    concurrency: CONCURRENT_REQUESTS,
    stat: (path) => describe(path).catch(unlessMissing),
    list: async (folder, range = {}) => (await list(hdfs, folder, range).catch(unlessMissing)) ?? [],
    read: readingInRanges(readRange),
    readRange,
    put: (file, content, options = {}) => hdfs.retrying(() => put(file, content, options), options.signal),
    create: (file) => Promise.resolve(appendingWriter(hdfs, file)),
    draft: (names, memory) => appendingDraft(hdfs, names, memory),
    publish: (sealed) => hdfs.retrying(() => publishByRenaming(system, renaming, sealed)),
    async makeFolder(folder, { isPrivate } = {}) {
      // Parents that are missing would get the same mode.
      if (isPrivate) await hdfs.json('MKDIRS', parentOf(folder));
      await hdfs.json('MKDIRS', folder, isPrivate ? { permission: '700' } : {});
    },
    remove,
    removeAll: (path) => remove(path, true),
    removeIfEmpty: (folder) =>
      remove(folder).catch((error: unknown) => {
        if (!hasCode(error, 'ENOTEMPTY')) throw error;
      }),
  };
  return system;
}

async function list(hdfs: WebHdfs, folder: string, range: NameRange): Promise<Entry[]> {
  const { prefix = '', after = [...prefix].slice(0, -1).join('') } = range;
  const entries: Entry[] = [];
  for (let startAfter = after; ;) {
    const page = await hdfs.json<Page>('LISTSTATUS_BATCH', folder, startAfter ? { startAfter } : {});
    const { partialListing, remainingEntries } = page.DirectoryListing;
    for (const described of partialListing.FileStatuses.FileStatus) {
      const name = (startAfter = described.pathSuffix);
      // A file lists itself, with no name.
      if (name !== '' && isInRange(name, range)) entries.push({ name, status: toStatus(described) });
    }
    const isPastPrefix = !startAfter.startsWith(prefix) && Buffer.from(startAfter).compare(Buffer.from(prefix)) > 0;
    if (remainingEntries === 0 || isPastPrefix) return entries;
  }
}

function toStatus({ type, fileId, length: size, modificationTime: time }: Described): FileStatus {
  return { kind: KINDS[type], id: String(fileId), size, writeTime: time, changeTime: time, version: String(fileId) };
}
