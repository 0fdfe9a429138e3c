import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** Whether a path belongs to an installed package and not to the user's own code. */
export function isInPackage(path: string): boolean {
  return /(^|[\\/])node_modules[\\/]/.test(path);
}

/** The `node_modules` folders in which Node looks for the imports of a file in `folder`, outermost first. */
export function packageFolders(folder: string): string[] {
  const absolute = resolve(folder);
  const outer = dirname(absolute) === absolute ? [] : packageFolders(dirname(absolute));
  const own = join(absolute, 'node_modules');
  return existsSync(own) ? [...outer, own] : outer;
}
