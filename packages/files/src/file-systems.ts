import type { FileSystem } from './file-system.ts';
import { localFiles } from './local/local-files.ts';
import { isRemote, splitUrl } from './paths.ts';

const opened = new Map<string, Promise<FileSystem>>();

/** A store's client is loaded when its first path is used. */
export function fileSystemOf(path: string): Promise<FileSystem> {
  if (!isRemote(path)) return Promise.resolve(localFiles);
  const { scheme, root } = splitUrl(path);
  const key = scheme === 's3' ? scheme : root;
  if (!opened.has(key)) {
    const opening =
      scheme === 's3'
        ? import('./s3/s3-files.ts').then(({ openS3 }) => openS3())
        : import('./hdfs/hdfs-files.ts').then(({ openHdfs }) => openHdfs(root));
    opened.set(key, opening);
    opening.catch(() => opened.delete(key));
  }
  return opened.get(key)!;
}
