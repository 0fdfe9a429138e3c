import { shownOptions } from '../tables/options.ts';

/** Loose, since the script may not parse: it may lack the sign or the closing quote, or have double quotes. */
const OPTION_VALUE = /['"](?<=['"]([\w.-]{1,200})['"]\s{0,200}=?\s{0,200}.)(?:(?<=')(?:[^']|'')*|[^"'\r\n]*)/g;

/** For showing a script's text. Every character stays in its place, so lines and columns hold. */
export function withSecretsMasked(script: string): string {
  return script.replace(OPTION_VALUE, (quoted, key: string) => {
    const value = quoted.slice(1);
    return shownOptions({ [key]: value })[key] === value ? quoted : quoted[0] + value.replace(/[^\r\n]/g, '*');
  });
}
