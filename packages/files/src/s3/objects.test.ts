import { expect, test } from 'vitest';
import type { Send } from './client.ts';
import { Objects } from './objects.ts';
import { publishUpload, S3Draft } from './s3-drafts.ts';
import { Upload } from './upload.ts';

/** For what AWS does and the server of the service tests does not. */
function sendTo(s3: object): Send {
  const options = { abortSignal: new AbortController().signal };
  return (_action, _path, request) => request(s3 as any, { Bucket: 'bucket', Key: 'key' }, options);
}

test.each([
  [[{ Key: 'key/file' }], 'folder'],
  [[], undefined],
])('a folder is looked for beyond pages that are empty', async (Contents, kind) => {
  const pages = [{ IsTruncated: true, NextContinuationToken: '1' }, { Contents }];
  const s3 = {
    headObject: async () => undefined,
    listObjectsV2: async ({ ContinuationToken = 0 }) => pages[ContinuationToken],
  };
  expect((await new Objects(sendTo(s3)).stat('s3://bucket/key'))?.kind).toBe(kind);
});

test('objects and parts have the checksum that Object Lock needs', async () => {
  const checksums: string[] = [];
  const take = async ({ ContentMD5 }: any) => ({ ETag: checksums.push(ContentMD5) });
  const send = sendTo({ putObject: take, uploadPart: take });
  await new Objects(send).put('s3://bucket/key', Buffer.from('abc'));
  await new Upload(send, 's3://bucket/key', { id: 'id', tags: [] }).add(Buffer.from('abc'));
  expect(checksums).toEqual(Array(2).fill('kAFQmDzST7DWlj99KOF/cg=='));
});

test('a commit that meets a conflict fails for good, unless its own object is there', async () => {
  let own: object | undefined;
  let there: object | undefined = undefined;
  const objects = new Objects(
    sendTo({
      createMultipartUpload: async ({ Metadata }: any) => ((own = { Metadata }), { UploadId: 'id' }),
      uploadPart: async () => ({ ETag: 'tag' }),
      completeMultipartUpload: () => Promise.reject(Object.assign(new Error(), { name: 'ConditionalRequestConflict' })),
      headObject: async () => there,
    }),
  );
  const names = { hidden: 's3://bucket/.key', target: 's3://bucket/key' };
  const sealed = await new S3Draft(objects, names, { bytes: 0 }).end(Buffer.from('abc'));
  await expect(publishUpload(objects, sealed)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringMatching(/^Cannot commit s3:\/\/bucket\/key: .*an earlier checkpoint/),
  });
  there = { Metadata: {} };
  await expect(publishUpload(objects, sealed)).rejects.toThrow('is in the way');
  there = own;
  expect(await publishUpload(objects, sealed)).toBe(true);
});
