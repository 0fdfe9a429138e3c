// In a bundle, `import.meta` and `__dirname` would mean the bundle. A file that mentions them gets a prelude that
// declares its own. The prelude shares the file's first line, so that no line number moves.

import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { CodeLocation } from '../contract.ts';

const variable = '__millraceFile';
const preludeEnd = '/* end of prelude */';

export const fileIdentityDefines = {
  'import.meta': variable,
  __dirname: `${variable}.dirname`,
  __filename: `${variable}.filename`,
};

export function withFileIdentity(text: string, filename: string, main: boolean): string {
  if (!/\bimport\s*\.\s*meta\b|\b__dirname\b|\b__filename\b/.test(text)) return text;
  const identity = { url: pathToFileURL(filename).href, filename, dirname: dirname(filename), main };
  return `const ${variable} = ${JSON.stringify(identity)};${preludeEnd}${text.replace(/^#!/, '//')}`;
}

/** The same place in the file as the user wrote it. */
export function withoutPrelude(location: CodeLocation): CodeLocation {
  if (!location.lineText.startsWith(`const ${variable} `)) return location;
  const length = location.lineText.indexOf(preludeEnd) + preludeEnd.length;
  return { ...location, column: location.column - length, lineText: location.lineText.slice(length) };
}
