import { RowError } from './errors.ts';

/**
 * Tries `items` together. Where the server refuses them, it tries each half in turn, until each that is refused alone has
 * gone to `onRefused`. A refused attempt must leave nothing behind.
 */
export async function bisect<Item>(
  items: readonly Item[],
  attempt: (items: readonly Item[]) => Promise<unknown>,
  onRefused: (item: Item, error: RowError) => unknown,
): Promise<void> {
  try {
    await attempt(items);
  } catch (error) {
    if (!(error instanceof RowError)) throw error;
    if (items.length === 1) return void (await onRefused(items[0], error));
    const middle = items.length >> 1;
    await bisect(items.slice(0, middle), attempt, onRefused);
    await bisect(items.slice(middle), attempt, onRefused);
  }
}
