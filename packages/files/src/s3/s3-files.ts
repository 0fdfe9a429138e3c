import { FileError } from '../errors.ts';
import type { FileSystem, FileWriter } from '../file-system.ts';
import { HeldBytes } from '../remote/held-bytes.ts';
import { readingInRanges } from '../remote/ranges.ts';
import { CONCURRENT_REQUESTS } from '../remote/requests.ts';
import { connect } from './client.ts';
import { Objects } from './objects.ts';
import { publishUpload, S3Draft } from './s3-drafts.ts';
import { abortUploads, Upload } from './upload.ts';

export async function openS3(): Promise<FileSystem> {
  const objects = new Objects(await connect());
  const readRange = objects.readRange.bind(objects);
  return {
    isObjectStore: true,
    concurrency: CONCURRENT_REQUESTS,
    stat: (path) => objects.stat(path),
    list: (folder, range) => objects.list(folder, range),
    read: readingInRanges(readRange),
    readRange,
    put: (file, content, options) => objects.put(file, Buffer.from(content), options),
    create: (file) => Promise.resolve(objectWriter(objects, file)),
    draft: (names, memory) => new S3Draft(objects, names, memory),
    publish: (sealed) => publishUpload(objects, sealed),
    abortUploads: (start, isChosen) => abortUploads(objects.send, start, isChosen),
    async makeFolder(folder) {
      if ((await objects.stat(folder))?.kind === 'file') throw new FileError(`${folder} is a file`, 'EEXIST');
    },
    remove: (file) => objects.remove(file),
    removeAll: (path) => objects.removeUnder(path).then(() => objects.remove(path)),
    removeIfEmpty: () => Promise.resolve(),
  };
}

/** An object smaller than a part takes one request. */
function objectWriter(objects: Objects, file: string): FileWriter {
  const held = new HeldBytes({ bytes: 0 });
  let upload: Upload | undefined;
  return {
    async write(bytes) {
      for (let room; bytes.length >= (room = Upload.partBytes(upload) - held.length); bytes = bytes.subarray(room)) {
        held.add(bytes.subarray(0, room));
        await (upload ??= await Upload.begin(objects.send, file)).add(held.take());
      }
      held.add(bytes);
    },
    async finish() {
      if (!upload) return objects.put(file, held.take());
      await upload.add(held.take());
      await upload.complete();
      upload = undefined;
    },
    abandon: async () => upload?.abort().catch(() => {}),
  };
}
