import type { Problem } from '../submit/editor/problem.ts';

/** Moves a problem of the part that begins at `offset` to its place in the whole script. */
export function placedIn(script: string, offset: number, { message, place }: Problem): Problem {
  if (!place) return { message };
  const before = script.slice(0, offset).split('\n');
  const indent = place.line === 1 ? before[before.length - 1].length : 0;
  return { message, place: { line: before.length - 1 + place.line, column: indent + place.column } };
}
