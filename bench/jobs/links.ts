import { draw } from './hash.ts';

export const LINKS_PER_PAGE = 10;
export const ROUNDS = 20;

/** Link `index` of a graph in which low ids are far more often linked to. */
export function linkOf(index: number, pages: number): { from: number; to: number } {
  return { from: Math.floor(index / LINKS_PER_PAGE), to: draw(2, index, 1 + draw(1, index, pages)) };
}
