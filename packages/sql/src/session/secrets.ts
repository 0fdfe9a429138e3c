import { shownOptions } from '../tables/options.ts';

/** Loose, since the script may not parse: the sign or the closing quote may be what it lacks. */
const OPTION_VALUE = /'(?<='([\w.-]{1,200})'\s{0,200}=?\s{0,200}')(?:[^']|'')*/g;

/** For showing a script's text. Every character stays in its place, so lines and columns hold. */
export function withSecretsMasked(script: string): string {
  return script.replace(OPTION_VALUE, (quoted, key: string) => {
    const value = quoted.slice(1);
    return shownOptions({ [key]: value })[key] === value ? quoted : `'${value.replace(/[^\r\n]/g, '*')}`;
  });
}
