import type { CompleteMultipartUploadRequest } from '@aws-sdk/client-s3';
import { UsageError } from '@millrace/core';
import { FileError, unlessMissing } from '../errors.ts';
import { splitUrl } from '../paths.ts';
import { type Send, withChecksum } from './client.ts';

/** S3 wants 5 MiB or more in all parts but the last. */
const FIRST_PART_BYTES = 8 * 2 ** 20;
const PARTS_OF_ONE_SIZE = 2000;
const MOST_PARTS = 10_000;
const PARTS_UNDER_WAY = 2;

export interface StoredUpload {
  readonly id: string;
  /** Of its parts, in order. */
  readonly tags: readonly string[];
}

/** A multipart upload. Nothing of it can be seen until it is completed. */
export class Upload {
  readonly #send: Send;
  readonly #file: string;
  readonly #id: string;
  readonly #tags: Promise<string>[];

  constructor(send: Send, file: string, { id, tags }: StoredUpload) {
    this.#send = send;
    this.#file = file;
    this.#id = id;
    this.#tags = tags.map((tag) => Promise.resolve(tag));
  }

  static async begin(send: Send, file: string, Metadata?: Record<string, string>): Promise<Upload> {
    const { UploadId } = await send('write', file, (s3, place, options) =>
      s3.createMultipartUpload({ ...place, Metadata }, options),
    );
    return new Upload(send, file, { id: UploadId!, tags: [] });
  }

  static partBytes(upload: Upload | undefined): number {
    return FIRST_PART_BYTES * 2 ** Math.floor((upload ? upload.#tags.length : 0) / PARTS_OF_ONE_SIZE);
  }

  /** Waits only for room. The part is sent in the background, and a later call fails if that does. */
  async add(Body: Buffer): Promise<void> {
    const PartNumber = this.#tags.length + 1;
    if (Body.length === 0 && PartNumber > 1) return;
    if (PartNumber > MOST_PARTS) throw new UsageError(`${this.#file} is too large: 484 GiB can be written to S3`);
    await this.#tags.at(-PARTS_UNDER_WAY);
    const tag = this.#send(
      'write',
      this.#file,
      (s3, place, options) =>
        s3.uploadPart({ ...place, UploadId: this.#id, PartNumber, ...withChecksum(Body) }, options),
      { bytes: Body.length },
    ).then(({ ETag }) => ETag!);
    tag.catch(() => {});
    this.#tags.push(tag);
  }

  async stored(): Promise<StoredUpload> {
    return { id: this.#id, tags: await Promise.all(this.#tags) };
  }

  /** Fails with ECANCELED if S3 has given the upload up for a conflict. It takes no second try of such a one. */
  async complete(condition: Pick<CompleteMultipartUploadRequest, 'IfNoneMatch'> = {}): Promise<void> {
    const { id: UploadId, tags } = await this.stored();
    const MultipartUpload = { Parts: tags.map((ETag, index) => ({ ETag, PartNumber: index + 1 })) };
    const completed = await this.#send(
      'write',
      this.#file,
      (s3, place, options) =>
        s3
          .completeMultipartUpload({ ...place, UploadId, MultipartUpload, ...condition }, options)
          .catch(unlessConflict),
      // S3 may take minutes to join the parts.
      { bytes: FIRST_PART_BYTES * Math.min(tags.length, 8) },
    );
    if (completed) return;
    throw new FileError(
      `Cannot commit ${this.#file}: something else wrote or deleted that key meanwhile, and S3 does not complete such ` +
        'an upload (ConditionalRequestConflict). To write its records again, start the job from an earlier checkpoint or savepoint',
      'ECANCELED',
    );
  }

  async abort(): Promise<void> {
    await Promise.allSettled(this.#tags);
    await this.#send('abort the upload of', this.#file, (s3, place, options) =>
      s3.abortMultipartUpload({ ...place, UploadId: this.#id }, options),
    ).catch(unlessMissing);
  }
}

function unlessConflict(error: unknown): undefined {
  if ((error as Error).name !== 'ConditionalRequestConflict') throw error;
  return undefined;
}

export async function abortUploads(send: Send, start: string, isChosen: (file: string) => boolean): Promise<void> {
  const chosen: Upload[] = [];
  let markers: { KeyMarker?: string; UploadIdMarker?: string } | undefined = {};
  while (markers) {
    const from: object = markers;
    const page = await send('list the uploads to', start, (s3, { Bucket, Key }, options) =>
      s3.listMultipartUploads({ Bucket, Prefix: Key, ...from }, options),
    );
    for (const { Key, UploadId } of page.Uploads ?? []) {
      const file = `${splitUrl(start).root}/${Key}`;
      if (isChosen(file)) chosen.push(new Upload(send, file, { id: UploadId!, tags: [] }));
    }
    markers = page.IsTruncated ? { KeyMarker: page.NextKeyMarker, UploadIdMarker: page.NextUploadIdMarker } : undefined;
  }
  for (const upload of chosen) await upload.abort();
}
