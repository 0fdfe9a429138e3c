// Java's characters and classes of them, as JavaScript's with the flag `v`.

const SPACES = {
  s: String.raw`\t-\r `,
  h: String.raw`\t \xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000`,
  v: String.raw`\n-\r\x85\u2028\u2029`,
};

export const CLASSES: Readonly<Record<string, string | undefined>> = Object.fromEntries(
  Object.entries({ d: '0-9', w: '0-9A-Z_a-z', ...SPACES }).flatMap(([letter, members]) => [
    [`\\${letter}`, `[${members}]`],
    [`\\${letter.toUpperCase()}`, `[^${members}]`],
  ]),
);

const POSIX = new Map(
  Object.entries({
    ...{ Lower: 'a-z', Upper: 'A-Z', Alpha: 'A-Za-z', Digit: '0-9', Alnum: '0-9A-Za-z', XDigit: '0-9A-Fa-f' },
    ...{ ASCII: '\\x00-\\x7f', Graph: '\\x21-\\x7e', Print: '\\x20-\\x7e', Cntrl: '\\x00-\\x1f\\x7f' },
    ...{ Punct: '\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e', Blank: '\\t ', Space: SPACES.s },
  }),
);
const CONTROLS: Readonly<Record<string, string | undefined>> = {
  t: '\t',
  n: '\n',
  r: '\r',
  f: '\f',
  a: '\x07',
  e: '\x1b',
};

/** For `\p{…}` and `\P{…}`. Undefined if JavaScript does not know it. */
export function classOfProperty(token: string, flags: string): string | undefined {
  const written = token.slice(2).replace(/[{}]/g, '');
  const name = flags.includes('i') ? written.replace(/^(Lower|Upper)$/, 'Alpha').replace(/^L[ult]$/, 'LC') : written;
  const bare = name.replace(/^Is/, '');
  const members = POSIX.get(name) ?? [`\\p{${bare}}`, `\\p{sc=${bare}}`].find(isKnown);
  return members && `[${token[1] === 'P' ? '^' : ''}${members}]`;
}

function isKnown(property: string): boolean {
  try {
    return Boolean(new RegExp(property, 'v'));
  } catch {
    return false;
  }
}

/** The character that a token stands for. */
export function unescaped(token: string): string {
  if (!token.startsWith('\\')) return token;
  const [, kind = '', ...rest] = token;
  const digits = rest.join('').replace(/[{}]/g, '');
  if (kind === 'c') return String.fromCharCode(digits.charCodeAt(0) ^ 64);
  if (kind === 'x' || kind === 'u' || kind === '0') {
    const codes = digits.split('\\u').map((code) => Number(`${kind === '0' ? '0o' : '0x'}${code}`));
    if (codes.every((code) => code <= 0x10ffff)) return String.fromCodePoint(...codes);
  }
  if (!CONTROLS[kind] && /^[A-Za-z\d]?$/.test(kind)) throw new SyntaxError();
  return CONTROLS[kind] ?? kind;
}

export function escaped(character: string): string {
  return `\\u{${character.codePointAt(0)!.toString(16)}}`;
}

/** The characters from `first` to `last`. Case is ignored in ASCII alone, unless the flags have `u`. */
export function literalClass(first: string, last: string, flags: string): string {
  let others = '';
  const end = flags.includes('i') ? Math.min(last.codePointAt(0)!, flags.includes('u') ? 0x1e943 : 0x7f) : -1;
  for (let code = first.codePointAt(0)!; code <= end; code++) {
    const each = String.fromCodePoint(code);
    const cases = [each.toLowerCase(), each.toUpperCase()].filter((one) => one !== each && one.length === each.length);
    others += cases.map(escaped).join('');
  }
  if (first !== last) return `[${escaped(first)}-${escaped(last)}${others}]`;
  return others ? `[${escaped(first)}${others}]` : escaped(first);
}
