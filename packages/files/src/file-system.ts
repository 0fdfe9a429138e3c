// What sources, sinks and checkpoints need of a place that keeps files. Paths are whole, as `resolvePath` gives them.
// An error has a `code` such as ENOENT where the local disk's would, and is an `OutageError` if it may pass by itself.

export interface FileStatus {
  readonly kind: 'file' | 'folder' | 'other';
  /** The same under any name. */
  readonly id: string;
  readonly size: number;
  /** Milliseconds since 1970, as are the other times. */
  readonly writeTime: number;
  /** Also moves when the file is renamed, where the system keeps that. */
  readonly changeTime: number;
  readonly birthTime?: number;
  /** Only where a file cannot be edited in place: differs for any that takes its name. */
  readonly version?: string;
}

export interface Entry {
  readonly name: string;
  /** Where the listing tells it at no cost. */
  readonly status?: FileStatus;
}

export interface NameRange {
  readonly prefix?: string;
  readonly after?: string;
}

export interface PutOptions {
  /** Fails with EEXIST if the name is taken. Of several that try at once, one succeeds. */
  readonly isNew?: boolean;
  /** For a file that has one writer at a time: ends the tries when that is no longer this one. */
  readonly signal?: AbortSignal;
}

/** One call at a time. Bytes may be kept, so they must not be reused. */
export interface FileWriter {
  write(bytes: Uint8Array): Promise<void>;
  /** Makes the file durable. */
  finish(): Promise<void>;
  /** Gives up, without an error. */
  abandon(): Promise<void>;
}

export interface DraftNames {
  /** Where it waits, or keeps what it needs while it waits. */
  readonly hidden: string;
  readonly target: string;
}

/** A draft that is durable up to `bytes`. It is plain data, with which any process can publish it. */
export interface Sealed extends DraftNames {
  readonly bytes: number;
  /** Only for one that is still being written: what makes it whole if it is cut after `bytes`. */
  readonly ending?: Uint8Array;
  /** Whether others may want the target's name too. */
  readonly isContested?: boolean;
}

/** A new file that nobody sees until it is published. One call at a time. Bytes may be kept. */
export interface Draft {
  write(bytes: Uint8Array): Promise<void>;
  /** More may be written after this. */
  pause(): Promise<Sealed>;
  end(last: Uint8Array): Promise<Sealed>;
}

/** Counts what several drafts hold back between them, so that there is a limit to that. */
export interface SharedMemory {
  bytes: number;
}

export interface FileSystem {
  /** Files appear whole, nothing can be renamed, and a folder is there only while a file is in it. */
  readonly isObjectStore: boolean;
  /** How many calls are worth making at once. */
  readonly concurrency: number;

  /** Undefined if nothing is there. Links are followed. */
  stat(path: string): Promise<FileStatus | undefined>;
  /** In any order. Empty if there is no such folder. */
  list(folder: string, range?: NameRange): Promise<Entry[]>;
  /**
   * The bytes from `start` up to `end` or the end of the file. Each chunk is overwritten by the next.
   * Fails with ESTALE if the file has another `version`.
   */
  read(file: string, start: number, end: number, version?: string): Iterable<Buffer> | AsyncIterable<Buffer>;
  /** The same in one buffer, whose memory is the caller's own. */
  readRange(file: string, start: number, end: number, version?: string): Promise<Buffer>;

  /** Stores a small file durably, replacing any of that name. After a crash it is there whole or not at all. */
  put(file: string, content: string, options?: PutOptions): Promise<void>;
  /** Begins a large one, and its folder. Until it is finished, it may be there in part. */
  create(file: string): Promise<FileWriter>;

  draft(names: DraftNames, memory: SharedMemory): Draft;
  /** Gives a draft its name, and never replaces a file. False if the draft is gone, as it is once it has been published. */
  publish(sealed: Sealed): Promise<boolean>;
  /** Where unfinished files are kept apart from all folders: drops those chosen, of the ones whose paths start so. */
  abortUploads?(start: string, isChosen: (file: string) => boolean): Promise<void>;

  /**
   * With its parents, durably. Fails with EEXIST if a file has its name. Where folders have modes, a new one that
   * `isPrivate` is its owner's alone, and its parents are as usual.
   */
  makeFolder(folder: string, options?: { readonly isPrivate?: boolean }): Promise<void>;
  /** Makes the names in a folder survive a power cut, where that takes a call. */
  syncFolder?(folder: string): Promise<void>;
  /** These three succeed if nothing is there. */
  remove(file: string): Promise<void>;
  removeAll(path: string): Promise<void>;
  removeIfEmpty(folder: string): Promise<void>;
}

export function isInRange(name: string, { prefix = '', after }: NameRange): boolean {
  return name.startsWith(prefix) && (after === undefined || name > after);
}
