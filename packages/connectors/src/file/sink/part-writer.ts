import type { SinkContext, SinkWriter } from '@millrace/core';
import { fileSystemOf, joinPath } from '@millrace/files';
import { createOutputFolder } from '../folders.ts';
import { OrderedEncoder } from './ordered-encoder.ts';
import { Disk, OutputFile } from './output-file.ts';
import { partNames, uncommittedName } from './part-names.ts';
import type { PreparedPart } from './publish.ts';
import type { SinkSettings } from './sink-options.ts';

const HELD_BYTES_OF_ONE = 2 ** 20;
const HELD_BYTES_OF_ALL = 16 * 2 ** 20;

interface Part<T> {
  readonly partition: string;
  readonly file: OutputFile;
  readonly encoder: OrderedEncoder<T>;
  readonly openedAt: number;
  /** Counts the writer's records. */
  lastUse: number;
}

/** Writes a subtask's files. All wait in the sink's own folder under hidden names, whatever their partition. */
export async function openPartWriter<T>(
  settings: SinkSettings<T>,
  { owner, subtask, warn }: SinkContext,
): Promise<Required<Omit<SinkWriter<T, PreparedPart[]>, 'watermark'>>> {
  const { path: folder, files, isGzip, rollBytes, rollMs, partitionOf } = settings;
  await createOutputFolder(folder);
  const nextName = await partNames(folder, { owner, subtask }, files.extension + (isGzip ? '.gz' : ''));
  const disk = new Disk(await fileSystemOf(folder), folder);
  const open = new Map<string, Part<T>>();
  const ended: Promise<PreparedPart | undefined>[] = [];
  const warned = new Set<string>();
  const warnOnce = (message: string): void => void (warned.has(message) || (warned.add(message), warn(message)));
  let uses = 0;
  let draining: Promise<void> | undefined;

  function begin(partition: string): Part<T> {
    const name = nextName();
    const [hidden, target] = [joinPath(folder, uncommittedName(name, owner)), joinPath(folder, partition, name)];
    const file = new OutputFile({ hidden, target }, isGzip, disk);
    const encoder = new OrderedEncoder(files.encoder(file.output));
    const part = { partition, file, encoder, openedAt: Date.now(), lastUse: 0 };
    open.set(partition, part);
    return part;
  }

  /** A failure comes out of `prepare` too, so that skipping a record cannot hide it. */
  async function end({ partition, file, encoder }: Part<T>): Promise<undefined> {
    open.delete(partition);
    const ending = encoder.end().then(async () => {
      if (encoder.hasRecords) return { ...(await file.end()), time: Date.now() };
      disk.heldBytes -= file.heldBytes;
    });
    ended.push(ending);
    await ending;
  }

  function makeRoom({ encoder }: Part<T>): Promise<void> | undefined {
    const most = settings.maxOpenFiles ?? (encoder.canPause ? 1000 : 100);
    if (open.size <= most) return undefined;
    warnOnce(`A subtask writes to more than ${most} partitions at once, so files end early. See maxOpenFiles`);
    return end([...open.values()].reduce((a, b) => (a.lastUse <= b.lastUse ? a : b)));
  }

  /** Waits only for the drain before, so that records are encoded while the last ones are compressed and written. */
  function drain({ file }: Part<T>): Promise<void> | undefined {
    const earlier = draining;
    draining = file.drain();
    draining.catch(() => {});
    return earlier;
  }

  function relieve(part: Part<T>): Promise<unknown> | undefined {
    if (part.file.size >= rollBytes) return end(part);
    if (part.file.heldBytes >= HELD_BYTES_OF_ONE) return drain(part);
    if (disk.heldBytes >= HELD_BYTES_OF_ALL) return Promise.all([...open.values()].map(({ file }) => file.drain()));
    return undefined;
  }

  function endOld(): Promise<unknown> | undefined {
    const latest = Date.now() - (rollMs ?? Infinity);
    const old = rollMs === undefined ? [] : [...open.values()].filter(({ openedAt }) => openedAt <= latest);
    return old.length > 0 ? Promise.all(old.map(end)) : undefined;
  }

  async function pause(part: Part<T>): Promise<PreparedPart | undefined> {
    const { file, encoder } = part;
    const trailer = await encoder.pause();
    if (trailer === undefined) warnOnce('Files of this format cannot stay open, so each checkpoint ends them');
    if (trailer === undefined || !encoder.hasRecords) return end(part);
    return { ...(await file.pause(trailer)), time: Date.now() };
  }

  return {
    write(record, timestamp) {
      const partition = partitionOf ? partitionOf(record, timestamp) : '';
      const known = open.get(partition);
      const part = known ?? begin(partition);
      part.lastUse = ++uses;
      let writing;
      try {
        writing = part.encoder.write(record);
      } catch (error) {
        if (!known) {
          open.delete(partition);
          disk.heldBytes -= part.file.heldBytes;
        }
        throw error;
      }
      const evicting = known ? undefined : makeRoom(part);
      const relieving = relieve(part);
      if (writing || evicting || relieving) return Promise.all([writing, evicting, relieving]) as Promise<never>;
    },
    flush: endOld as () => Promise<void> | undefined,
    async prepare(isLast) {
      await endOld();
      const paused = await Promise.all([...open.values()].map(isLast || rollMs === undefined ? end : pause));
      const prepared = [...(await Promise.all(ended.splice(0))), ...paused].filter((part) => part !== undefined);
      if (prepared.length === 0) return undefined;
      await disk.syncFolder();
      return prepared;
    },
    async close() {
      await Promise.allSettled(ended);
      await disk.idle();
    },
  };
}
