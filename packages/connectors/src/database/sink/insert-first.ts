import type { Dialect } from '../dialect.ts';
import { RowError } from '../errors.ts';

const FIRST_PAUSE_MS = 60_000;

/** Calls `write` once or twice. With `asNew` it is to insert its rows, and to leave nothing behind if one is refused. */
export type Upserter = (write: (asNew: boolean) => Promise<unknown>) => Promise<void>;

/**
 * Takes every key for a new one, where inserting is much quicker than upserting. A wrong guess wastes the work and puts
 * an error in the server's log, so each is followed by twice as long with no guessing.
 */
export function insertFirst({ insertsFaster }: Pick<Dialect, 'insertsFaster'>): Upserter {
  let pause = FIRST_PAUSE_MS;
  let guessesFrom = insertsFaster ? 0 : Infinity;
  return async (write) => {
    if (performance.now() >= guessesFrom) {
      try {
        return void (await write(true));
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
        // Writes that run side by side make one guess between them.
        if (performance.now() >= guessesFrom) [guessesFrom, pause] = [performance.now() + pause, 2 * pause];
      }
    }
    await write(false);
  };
}
