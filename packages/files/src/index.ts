export { FileError, hasCode, lost, systemReason, unlessMissing } from './errors.ts';
export type {
  Draft,
  DraftNames,
  Entry,
  FileStatus,
  FileSystem,
  FileWriter,
  Sealed,
  SharedMemory,
} from './file-system.ts';
export { fileSystemOf } from './file-systems.ts';
export { limiter } from './limiter.ts';
export { identityOf, localFiles, statusOf } from './local/local-files.ts';
export { readChunks } from './local/read-chunks.ts';
export { isRemote, joinPath, parentOf, resolvePath } from './paths.ts';
