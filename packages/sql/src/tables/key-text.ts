/** With a backslash before the parts' own delimiters and backslashes, so that two keys never give one text. */
export function joinKey(parts: readonly string[], delimiter: ':' | '_'): string {
  return parts.map((part) => part.replaceAll('\\', '\\\\').replaceAll(delimiter, `\\${delimiter}`)).join(delimiter);
}
