import { BOOLEAN } from '../../../types/sql-type.ts';
import type { ScalarFunction } from '../../contract.ts';
import { literalOf, notNull, optional, type Scalars, takes, text } from '../../overloads.ts';
import { cached, checking, patternError } from '../cached.ts';
import { javaRegex } from './java-regex.ts';
import { escaped } from './regex-classes.ts';

type Matcher = (text: string) => boolean;

const ANY_CHARACTER = String.raw`[\s\S]`;
const NAMED_CLASSES = new Map(
  Object.entries({
    ALPHA: 'A-Za-z',
    UPPER: 'A-Z',
    LOWER: 'a-z',
    DIGIT: '0-9',
    ALNUM: 'A-Za-z0-9',
    SPACE: ' ',
    WHITESPACE: '\t-\r ',
  }),
);

/** Each character, and whether it is one of `specials` with no escape before it. */
function* charactersOf(pattern: string, escape: string, specials: string): Iterable<[string, boolean]> {
  if ([...escape].length > 1) throw patternError('escape', escape, 'must be a single character');
  const characters = [...pattern];
  for (let i = 0; i < characters.length; i++) {
    if (characters[i] !== escape) yield [characters[i], specials.includes(characters[i])];
    else if (++i < characters.length && (specials + escape).includes(characters[i])) yield [characters[i], false];
    else
      throw patternError('pattern', pattern, `may have its escape ${escape} only before itself or one of ${specials}`);
  }
}

/** The parts between `%` are found one after another, so nothing is tried twice. */
function likeMatcher(pattern: string, escape: string): Matcher {
  const [parts, sources] = [[''], ['']];
  for (const [character, isSpecial] of charactersOf(pattern, escape, '%_')) {
    if (isSpecial && character === '%') [parts, sources].forEach((list) => list.push(''));
    else {
      parts[parts.length - 1] += character;
      sources[sources.length - 1] += isSpecial ? ANY_CHARACTER : escaped(character);
    }
  }
  if (!sources.some((source) => source.includes(ANY_CHARACTER))) return plainMatcher(parts);
  const regexes = sources.map((source, i) => new RegExp(source + (i === parts.length - 1 ? '$' : ''), i ? 'gu' : 'yu'));
  return (given) => {
    let at = 0;
    for (const regex of regexes) {
      regex.lastIndex = at;
      if (!regex.test(given)) return false;
      at = regex.lastIndex;
    }
    return true;
  };
}

function plainMatcher(parts: readonly string[]): Matcher {
  const [first, middle, last] = [parts[0], parts.slice(1, -1), parts[parts.length - 1]];
  if (parts.length === 1) return (given) => given === first;
  if (parts.length === 2 && last === '') return (given) => given.startsWith(first);
  if (parts.length === 2 && first === '') return (given) => given.endsWith(last);
  if (parts.length === 3 && first + last === '') return (given) => given.includes(parts[1]);
  return (given) => {
    if (!given.startsWith(first) || !given.endsWith(last)) return false;
    let at = first.length;
    for (const part of middle) {
      const found = given.indexOf(part, at);
      if (found < 0) return false;
      at = found + part.length;
    }
    return at <= given.length - last.length;
  };
}

function similarMatcher(pattern: string, escape: string): Matcher {
  const expanded = pattern.replace(/\[:(\w+):\]/g, (all, name: string) => {
    return NAMED_CLASSES.get(name.toUpperCase()) ?? all;
  });
  let [source, isInBrackets] = ['', false];
  for (const [character, isSpecial] of charactersOf(expanded, escape, '[]()|^-+*_%?{}')) {
    if (!isSpecial) source += /[\w,]/.test(character) ? character : `\\x{${character.codePointAt(0)!.toString(16)}}`;
    else source += isInBrackets ? character : character === '%' ? '.*' : character === '_' ? '.' : character;
    if (isSpecial && '[]'.includes(character)) isInBrackets = character === '[';
  }
  const regex = javaRegex(`(?s)\\A(?:${source})\\z`)?.regex;
  if (!regex) throw patternError('pattern', pattern, 'is not valid');
  return (given) => given.search(regex) === 0;
}

function patternTest(name: string, matcherOf: (pattern: string, escape: string) => Matcher): ScalarFunction {
  return {
    usage: `text [NOT] ${name} pattern[ ESCAPE character]`,
    resolve: checking(takes([text, text, optional(text)], notNull(BOOLEAN)), 1, (pattern, args) =>
      matcherOf(pattern, literalOf<string>(args[2]) ?? ''),
    ),
    implement({ args }) {
      const [known, knownEscape] = [literalOf<string>(args[1]), args.length > 2 ? literalOf<string>(args[2]) : ''];
      if (typeof known === 'string' && typeof knownEscape === 'string') return matcherOf(known, knownEscape);
      const compile = cached((escape) => cached((pattern) => matcherOf(pattern, escape)));
      return (given: string, pattern: string, escape = '') => compile(escape)(pattern)(given);
    },
  };
}

export const LIKES: Scalars = {
  LIKE: patternTest('LIKE', likeMatcher),
  'SIMILAR TO': patternTest('SIMILAR TO', similarMatcher),
};
