import { addAbortSignal } from 'node:stream';
import type { HeadObjectOutput } from '@aws-sdk/client-s3';
import { OutageError, toFailure } from '@millrace/core';
import { hasCode, replaced, unlessMissing } from '../errors.ts';
import { type Entry, type FileStatus, isInRange, type NameRange, type PutOptions } from '../file-system.ts';
import { limiter } from '../limiter.ts';
import { splitUrl } from '../paths.ts';
import { collect } from '../remote/ranges.ts';
import { CONCURRENT_REQUESTS, retrying } from '../remote/requests.ts';
import { bodyOf, type Send, withChecksum } from './client.ts';

/** Empty objects that consoles and Hadoop make to stand for folders. */
const FOLDER_MARKER = /^$|_\$folder\$$/;
const ORDERED_TRIES = 2;

/** A bucket's objects, seen as files in folders. */
export class Objects {
  readonly send: Send;

  constructor(send: Send) {
    this.send = send;
  }

  async stat(path: string): Promise<FileStatus | undefined> {
    // The answer to a HEAD has no body. A listing says why it was refused, or that there is no bucket.
    let refusal: unknown;
    if (splitUrl(path).key !== '') {
      try {
        const head = await this.head(path);
        if (head) return fileStatus(path, head.ContentLength!, head);
      } catch (error) {
        if (!hasCode(error, 'EACCES', 'EINVAL')) throw error;
        refusal = error;
      }
    }
    if ((await this.hasObjects(path)) || splitUrl(path).key === '') return folderStatus(path);
    if (refusal) throw refusal as Error;
    return undefined;
  }

  /** A page may be empty though more follow, where a bucket with versions has many deleted objects. */
  private async hasObjects(folder: string, ContinuationToken?: string): Promise<boolean> {
    const page = await this.send('read', folder, (s3, { Bucket, Key }, options) =>
      s3.listObjectsV2({ Bucket, Prefix: Key && `${Key}/`, MaxKeys: 1, ContinuationToken }, options),
    );
    if (page.Contents?.length || page.CommonPrefixes?.length) return true;
    return page.NextContinuationToken && page.IsTruncated ? this.hasObjects(folder, page.NextContinuationToken) : false;
  }

  /** With `isDeep`, it gives no folders but all that is under them, markers too. */
  async list(folder: string, range: NameRange = {}, isDeep = false): Promise<Entry[]> {
    const { root, key } = splitUrl(folder);
    const start = folder === root ? '' : `${key}/`;
    const query = {
      Prefix: start + (range.prefix ?? ''),
      StartAfter: range.after && start + range.after,
      Delimiter: isDeep ? undefined : '/',
    };
    const entries: Entry[] = [];
    let ContinuationToken: string | undefined;
    do {
      const page = await this.send('list', folder, (s3, { Bucket }, options) =>
        s3.listObjectsV2({ Bucket, ...query, ContinuationToken }, options),
      );
      for (const object of page.Contents ?? []) {
        const name = object.Key!.slice(start.length);
        if (isDeep || object.Size! > 0 || !FOLDER_MARKER.test(name))
          entries.push({ name, status: fileStatus(`${folder}/${name}`, object.Size!, object) });
      }
      for (const { Prefix } of page.CommonPrefixes ?? []) {
        const name = Prefix!.slice(start.length, -1);
        entries.push({ name, status: folderStatus(`${folder}/${name}`) });
      }
      ContinuationToken = page.IsTruncated ? page.NextContinuationToken : undefined;
    } while (ContinuationToken);
    return entries.filter(({ name }) => isInRange(name, range));
  }

  async readRange(file: string, start: number, end: number, version?: string): Promise<Buffer> {
    if (start >= end) return Buffer.alloc(0);
    const query = { Range: `bytes=${start}-${end - 1}`, IfMatch: version };
    try {
      return await this.send(
        'read',
        file,
        async (s3, place, options) =>
          collect(addAbortSignal(options.abortSignal, bodyOf(await s3.getObject({ ...place, ...query }, options)))),
        { bytes: end - start },
      );
    } catch (error) {
      if (hasCode(error, 'ERANGE')) return Buffer.alloc(0);
      throw hasCode(error, 'EEXIST') ? replaced(file) : error;
    }
  }

  async put(file: string, Body: Buffer, { isNew, signal }: PutOptions = {}): Promise<void> {
    const content = withChecksum(Body);
    const write = (condition: { IfMatch?: string; IfNoneMatch?: string }): Promise<unknown> =>
      this.send('write', file, (s3, place, options) => s3.putObject({ ...place, ...content, ...condition }, options), {
        bytes: Body.length,
        signal,
      });
    if (isNew || !signal) return void (await write(isNew ? { IfNoneMatch: '*' } : {}));
    // A request that was given up may still arrive, and must not undo a later one.
    await retrying(
      ORDERED_TRIES,
      async () => {
        const IfMatch = (await this.head(file))?.ETag;
        await write(IfMatch ? { IfMatch } : { IfNoneMatch: '*' }).catch((error: unknown) => {
          throw hasCode(error, 'EEXIST', 'ENOENT') ? new OutageError(toFailure(error).message) : error;
        });
      },
      signal,
    );
  }

  head(file: string): Promise<HeadObjectOutput | undefined> {
    return this.send('read', file, (s3, place, options) => s3.headObject(place, options)).catch(unlessMissing);
  }

  async remove(file: string): Promise<void> {
    await this.send('delete', file, (s3, place, options) => s3.deleteObject(place, options));
  }

  async removeUnder(folder: string): Promise<void> {
    const inTurn = limiter(CONCURRENT_REQUESTS);
    const entries = await this.list(folder, {}, true);
    await Promise.all(entries.map(({ name }) => inTurn(() => this.remove(`${folder}/${name}`))));
  }
}

function fileStatus(path: string, size: number, object: { ETag?: string; LastModified?: Date }): FileStatus {
  // A listing may be more precise than a header can be.
  const time = Math.floor(object.LastModified!.getTime() / 1000) * 1000;
  return { kind: 'file', id: `${path} ${object.ETag}`, size, writeTime: time, changeTime: time, version: object.ETag };
}

function folderStatus(path: string): FileStatus {
  return { kind: 'folder', id: path, size: 0, writeTime: 0, changeTime: 0 };
}
