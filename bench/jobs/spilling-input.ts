export const TEXT = 'x'.repeat(90);

/** A third of the records have the key 0, and the others one of their own. */
export function keyAt(index: number): number {
  return index % 3 === 0 ? 0 : index;
}
