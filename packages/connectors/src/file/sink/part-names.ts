import { createHash, randomBytes } from 'node:crypto';
import { fileSystemOf } from '@millrace/files';

const PART = /^part-(\d{13})-(?:\d+-([\da-f]{8})([\da-f]{8}))?/;

export const HIDDEN_PREFIX = '.part-';

/**
 * Names the files of one writer: a time, so that they sort in order; the subtask; and digits that no other writer of
 * any job has, half of them random. The time never falls behind a file that is there, even if the clock is set back.
 */
export async function partNames(
  folder: string,
  { owner, subtask }: { readonly owner: string; readonly subtask: number },
  extension: string,
): Promise<() => string> {
  const random = randomBytes(4).toString('hex');
  const writer = random + seal(random, owner);
  let time = Date.now() - 1;
  const later = await (await fileSystemOf(folder)).list(folder, { prefix: 'part-', after: startOf(time) });
  for (const { name } of later) time = Math.max(time, Number(PART.exec(name)?.[1] ?? 0));
  return () => {
    time = Math.max(time + 1, Date.now());
    return `${startOf(time)}-${subtask}-${writer}${extension}`;
  };
}

/** An upload has no name but the one that it is to get, so that must tell whose it is. */
export function isPartOf(name: string, owner: string): boolean {
  const [, , random, sealed] = PART.exec(name) ?? [];
  return sealed !== undefined && sealed === seal(random, owner);
}

export function uncommittedName(name: string, owner: string): string {
  return `.${name}.${owner}.uncommitted`;
}

export function isUncommitted(name: string, owner: string): boolean {
  return name.startsWith(HIDDEN_PREFIX) && name.endsWith(`.${owner}.uncommitted`);
}

function startOf(time: number): string {
  return `part-${String(time).padStart(13, '0')}`;
}

function seal(random: string, owner: string): string {
  return createHash('sha256').update(`${random} ${owner}`).digest('hex').slice(0, 8);
}
