import { lost } from './errors.ts';
import type { FileSystem, Sealed } from './file-system.ts';
import { parentOf } from './paths.ts';

export interface Renaming {
  /** Leaves the file's first bytes, followed by `ending`. */
  cut(file: string, bytes: number, ending: Uint8Array): Promise<void>;
  /** Fails if the target is there. */
  rename(sealed: Sealed): void | Promise<void>;
}

/** `publish` where a draft is a hidden file. Each step may be repeated after a crash. */
export async function publishByRenaming(system: FileSystem, steps: Renaming, sealed: Sealed): Promise<boolean> {
  const { hidden, target, bytes, ending } = sealed;
  const waiting = await system.stat(hidden);
  if (!waiting) return false;
  const fits = ending ? waiting.size >= bytes : waiting.size === bytes;
  if (!fits) throw lost(`${hidden} has ${waiting.size} bytes, and ${bytes} were written to it`);
  if (ending && (ending.length > 0 || waiting.size > bytes)) await steps.cut(hidden, bytes, ending);
  if (parentOf(target) !== parentOf(hidden)) await system.makeFolder(parentOf(target));
  await steps.rename(sealed);
  return true;
}
