// Java's regular expressions, written as JavaScript's. Flags are spelled out, since Node 20 has none for a part.

import { patternError } from '../cached.ts';
import { CLASSES, classOfProperty, literalClass, unescaped } from './regex-classes.ts';

export interface JavaRegex {
  /** It is global. */
  readonly regex: RegExp;
  /** Where each of Java's groups is in a match. */
  readonly groups: readonly number[];
}

const TOKEN =
  /\\Q[^]*?(?:\\E|$)|\\(?:[pP]\{[^}]*\}|[pPc].|x\{\w+\}|x..|u[dD][89abAB]..\\u....|u....|0[0-3]?[0-7]{1,2}|k<\w+>|[^]|$)|[^]/uy;
const GROUP = /\?(?:<([A-Za-z][A-Za-z\d]*)>|([:=!>]|<[=!])|([a-zA-Z]*)(?:-([a-zA-Z]*))?([:)]))/y;
const QUANTIFIER = /([*+?]|\{\d+(?:,\d*)?\})([?+]?)/y;
const RANGE = /-(?![[\]])/y;
const LINE_END = String.raw`\n\r\x85\u2028\u2029`;
const END = String.raw`(?=(?:\r\n|[${LINE_END}])?$)`;
const WORD = String.raw`[\p{L}\p{Nd}_]`;
const ANCHORS: Readonly<Record<string, string | undefined>> = {
  '\\A': '^',
  '\\z': '$',
  '\\Z': END,
  '\\b': `(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD})`,
  '\\B': `(?<=${WORD})(?=${WORD})|(?<!${WORD})(?!${WORD})`,
  '\\R': String.raw`\r\n|[${LINE_END}\v\f]`,
};

/** Undefined if Java would refuse it too. Throws for what Java has and JavaScript lacks. */
export function javaRegex(pattern: string): JavaRegex | undefined {
  try {
    return new Translator(pattern).translate();
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Groups are numbered last, since an atomic group needs one of its own: `«id»` opens one and `‹id›` refers to it. */
class Translator {
  private readonly pattern: string;
  private at = 0;
  private flags = '';
  private groupCount = 0;
  private atomicCount = 0;
  private readonly named = new Map<string, number>();

  constructor(pattern: string) {
    this.pattern = pattern;
  }

  translate(): JavaRegex {
    const marked = this.sequence(false);
    const ids = ['0', ...Array.from(marked.matchAll(/«(\w+)»/g), ([, id]) => id)];
    const source = marked.replace(/«\w+»/g, '(').replace(/‹(\w+)›/g, (_, id: string) => `(?:\\${ids.indexOf(id)})`);
    const groups = Array.from({ length: this.groupCount + 1 }, (_, group) => ids.indexOf(String(group)));
    return { regex: new RegExp(source, 'gv'), groups };
  }

  private take(part: RegExp): RegExpExecArray | null {
    part.lastIndex = this.at;
    const found = part.exec(this.pattern);
    if (found) this.at = part.lastIndex;
    return found;
  }

  private next(): string | undefined {
    if (this.flags.includes('x')) this.take(/(?:\s|#.*)*/y);
    return this.take(TOKEN)?.[0];
  }

  private refuse(what: string): never {
    throw patternError('regular expression', this.pattern, `has ${what}, which is not supported`);
  }

  private sequence(isNested: boolean): string {
    const outerFlags = this.flags;
    let source = '';
    for (let token = this.next(); token !== (isNested ? ')' : undefined); token = this.next()) {
      if (token === undefined || ')*+?{'.includes(token)) throw new SyntaxError();
      const atom = token === '|' ? token : this.atom(token);
      const [, count = '', mode = ''] = this.take(QUANTIFIER) ?? [];
      source += mode === '+' ? this.atomic(atom + count) : atom + count + mode;
    }
    this.flags = outerFlags;
    return source;
  }

  private atomic(source: string): string {
    const id = `a${this.atomicCount++}`;
    return `(?:(?=«${id}»${source}))‹${id}›)`;
  }

  private atom(token: string): string {
    if (token === '(') return this.group();
    if (token === '.') return this.flags.includes('s') ? String.raw`[\s\S]` : `[^${LINE_END}]`;
    if (token === '^') return this.flags.includes('m') ? `(?:(?<![^${LINE_END}])(?!$|(?<=\\r)\\n))` : '(?:^)';
    if (token === '$') return this.flags.includes('m') ? `(?:(?![^${LINE_END}])(?!(?<=\\r)\\n))` : `(?:${END})`;
    if (ANCHORS[token]) return `(?:${ANCHORS[token]})`;
    if (!/^\\[1-9k]/.test(token)) return this.characters(token);
    if (this.flags.includes('i')) this.refuse('a back reference that ignores case');
    return `‹${token[1] === 'k' ? this.named.get(token.slice(3, -1)) : token[1]}›`;
  }

  private group(): string {
    const [, name, kind, on, off = '', end] = (this.take(GROUP) ?? []) as (string | undefined)[];
    if (kind === '>') return this.atomic(this.sequence(true));
    if (kind) {
      const source = this.sequence(true);
      if (kind.startsWith('<') && source.includes('«a')) this.refuse('an atomic group in a look-behind');
      return `(?:(?${kind}${source}))`;
    }
    if (on === undefined) {
      if (name) this.named.set(name, this.groupCount + 1);
      return `«${++this.groupCount}»${this.sequence(true)})`;
    }
    if (/[^imsxu]/.test(on)) this.refuse(`the flags ${on}`);
    const outerFlags = this.flags;
    this.flags = [...(this.flags + on)].filter((flag) => !off.includes(flag)).join('');
    if (end === ')') return '';
    const source = this.sequence(true);
    this.flags = outerFlags;
    return `(?:${source})`;
  }

  /** What means the same inside and outside brackets. */
  private characters(token: string): string {
    if (token === '[') return this.brackets();
    if (token.startsWith('\\Q')) {
      return Array.from(token.slice(2).replace(/\\E$/, ''), (each) => literalClass(each, each, this.flags)).join('');
    }
    if (/^\\[pP]/.test(token)) return classOfProperty(token, this.flags) ?? this.refuse(token);
    if (/^\\[GXN]/.test(token)) this.refuse(token);
    return CLASSES[token] ?? literalClass(unescaped(token), unescaped(token), this.flags);
  }

  private brackets(): string {
    const negation = this.take(/\^/y) ? '^' : '';
    const sets = [''];
    for (let token = this.next(); token !== ']' || sets[0] === ''; token = this.next()) {
      if (token === undefined) throw new SyntaxError();
      const isSingle = token !== '[' && !CLASSES[token] && !/^\\[pPQ]/.test(token);
      if (token === '&' && this.take(/&/y)) sets.push('');
      else if (isSingle && this.take(RANGE)) {
        sets[sets.length - 1] += literalClass(unescaped(token), unescaped(this.next() ?? '\\'), this.flags);
      } else sets[sets.length - 1] += this.characters(token);
    }
    return sets.length === 1 ? `[${negation}${sets[0]}]` : `[${negation}${sets.map((set) => `[${set}]`).join('&&')}]`;
  }
}
