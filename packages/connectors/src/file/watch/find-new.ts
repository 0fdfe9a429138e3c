import { limiter, unlessMissing } from '@millrace/files';
import { checksum, toSplit, type FileSplit } from '../file-changes.ts';
import type { ListedFile } from '../list-files.ts';
import type { Arrivals } from './arrivals.ts';

const COMPARED_BYTES = 2 ** 20;

/** A file up to the size that it had when it was found. */
export interface WatchedSplit extends FileSplit {
  readonly id: string;
  /** Its size when it was last handed out, if it has grown since; else 0. */
  readonly had: number;
}

/** What a file was like when it was last handed out. */
interface Taken {
  readonly id: string;
  readonly size: number;
  readonly changeTime: number;
  readonly writeTime: number;
  /** A checksum of its start and its end. */
  readonly ends: number;
}

/** The files that are there, by name; and by identity those that the last look was the first to miss. */
export type WatchMemo = Map<string, Taken>;

interface Look {
  readonly memo: WatchMemo;
  readonly unfinished: readonly WatchedSplit[];
  readonly arrivals: Arrivals;
  /** How many files to look into at once. */
  readonly concurrency: number;
  readonly warn: (message: string) => void;
}

/** A file is known by its identity, which a rename keeps, or else by its name; and then only if its content agrees. */
export async function findNew(
  listing: readonly ListedFile[],
  look: Look,
): Promise<{ splits: WatchedSplit[]; memo: WatchMemo }> {
  const byId = new Map(Array.from(look.memo.values(), (taken) => [taken.id, taken]));
  const beingRead = new Set(look.unfinished.map(({ id }) => id));
  const memo = new Map<string, Taken>();
  const inTurn = limiter(look.concurrency);

  async function consider(listed: ListedFile, known: Taken | undefined): Promise<WatchedSplit | undefined> {
    const { file, status } = listed;
    const { id, size, changeTime, writeTime } = status;
    if (!(await look.arrivals.hasArrived(listed)) || (known && beingRead.has(known.id))) return undefined;

    const had = known && known.size <= size && (await endsOf(file, known.size)) === known.ends ? known.size : 0;
    const taken = { id, size, changeTime, writeTime, ends: await endsOf(file, size) };
    const split = size > had ? { ...(await toSplit(listed)), id, had } : undefined;
    if (!split && size > 2 * COMPARED_BYTES && writeTime !== known?.writeTime) {
      look.warn(`${file} was written again with the same size, start and end, so it is not read again`);
    }
    memo.set(file, taken);
    return split;
  }

  look.arrivals.beginLook();
  const considered = listing.flatMap((listed) => {
    const { id, size, changeTime } = listed.status;
    const known = byId.get(id) ?? look.memo.get(listed.file);
    if (known) memo.set(listed.file, known);
    if (known?.id === id && known.size === size && known.changeTime === changeTime) return [];
    // It may have gone away just now.
    return inTurn(() => consider(listed, known)).catch(unlessMissing);
  });
  const splits = (await Promise.all(considered)).filter((split) => split !== undefined);
  // A file that is renamed while its folder is being listed may be under neither name.
  const found = new Set(Array.from(memo.values(), ({ id }) => id));
  for (const [key, taken] of look.memo) if (key !== taken.id && !found.has(taken.id)) memo.set(taken.id, taken);
  return { splits, memo };
}

async function endsOf(file: string, size: number): Promise<number> {
  const start = await checksum(file, 0, Math.min(size, COMPARED_BYTES));
  return checksum(file, Math.max(COMPARED_BYTES, size - COMPARED_BYTES), size, start);
}
