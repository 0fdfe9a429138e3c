import { shownOptions } from '../tables/options.ts';

/** Loose, since the script may not parse: it may lack the sign or the closing quote, or have double quotes. */
const OPTION_VALUE = /['"](?<=['"]([\w.-]{1,200})['"]\s{0,200}=?\s{0,200}.)(?:(?<=')(?:[^']|'')*|[^"'\r\n]*)/g;

/** A key in any quotes or none. Unless its value is a proper string, that runs to the next option or the line's end. */
const MISQUOTED_OPTION =
  /(?:['"`]|(?:[(,]|\bSET\s)\s{0,200})([\w.-]{1,200})['"`]?\s{0,200}[=:]\s{0,200}(?=((?:'(?:[^']|''){0,2000}'|"[^"]{0,2000}")(?=\s*(?:[,);]|$)|\s+')|.{0,2000}?(?=,\s*'[\w.-]+'\s*=|[\r\n]|$)|.{2000}))/gi;

/** For showing a script's text. Every character stays in its place, so lines and columns hold. */
export function withSecretsMasked(script: string): string {
  return script.replace(OPTION_VALUE, (quoted, key: string) => {
    const value = quoted.slice(1);
    return isSecret(key, value) ? quoted[0] + starred(value) : quoted;
  });
}

/** The same for a script that does not parse. It may hide a comparison too, which looks like an option with no quotes. */
export function withSuspectsMasked(script: string): string {
  const characters = withSecretsMasked(script).split('');
  for (const { 0: start, 1: key, 2: value, index } of script.matchAll(MISQUOTED_OPTION)) {
    if (!isSecret(key, value.replace(/^'/, ''))) continue;
    const hidden = /^(['"]).*\1$/s.test(value) ? value[0] + starred(value.slice(1, -1)) + value[0] : starred(value);
    characters.splice(index + start.length, value.length, ...hidden);
  }
  return characters.join('');
}

function isSecret(key: string, value: string): boolean {
  return shownOptions({ [key]: value })[key] !== value;
}

function starred(text: string): string {
  return text.replace(/[^\r\n]/g, '*');
}
