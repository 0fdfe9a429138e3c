import type { SqlCompletion } from '@millrace/protocol/client';

/** Writes a name for a script: in back-quotes, unless it is a plain word and no keyword. */
export function quoterOf(completions: readonly SqlCompletion[]): (name: string) => string {
  const keywords = new Set(completions.flatMap(({ kind, text }) => (kind === 'keyword' ? text : [])));
  return (name) =>
    /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) && !keywords.has(name.toUpperCase())
      ? name
      : `\`${name.replaceAll('`', '``')}\``;
}
