import { createToken, Lexer, type IToken, type TokenType } from 'chevrotain';
import type { Span } from '../sql-error.ts';

/** Only what the grammar could not tell from a name. Flink reserves several hundred more. */
const RESERVED = new Set(
  `ALL AND AS BETWEEN BOTH CASE CONSTRAINT CREATE CROSS DISTINCT ELSE END EXCEPT FALSE FOR FROM GROUP HAVING IN INNER
  INSERT INTERSECT IS JOIN LATERAL LEADING LIKE LIMIT NATURAL NOT NULL ON OR ORDER OUTER OVERLAPS SELECT SIMILAR TABLE
  THEN TRAILING TRUE UNION UNKNOWN USING VALUES WHEN WHERE WITH`.split(/\s+/),
);

/** Anything that can name something: a plain word, a keyword that is not reserved, or text in back-quotes. */
export const AnyName = createToken({ name: 'AnyName', label: 'a name', pattern: Lexer.NA });
export const AnyWord = createToken({ name: 'AnyWord', label: 'a word', pattern: Lexer.NA });

function lexed(name: string, pattern: RegExp, more: { label?: string; categories?: TokenType[] } = {}): TokenType {
  // Chevrotain would drop the `u` flag of a plain pattern.
  const sticky = new RegExp(pattern, `${pattern.flags}y`);
  const exec = (text: string, offset: number): RegExpExecArray | null => {
    sticky.lastIndex = offset;
    return sticky.exec(text);
  };
  return createToken({ name, pattern: exec, line_breaks: false, ...more });
}

const Blank = Object.assign(lexed('Blank', /\s+|(?:--|\/\/)[^\r\n]*|\/\*(?!\+)[^]*?\*\//), { GROUP: Lexer.SKIPPED });
export const Text = lexed('Text', /(?:U&|[EN]|_UTF-?(?:8|16))?(?:'[^']*')+/i, { label: 'a string' });
const EscapedText = lexed('EscapedText', /E'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'/i, { categories: [Text] });
export const Bytes = lexed('Bytes', /X'[^']*'/i);
export const Word = lexed('Word', /[\p{L}_$][\p{L}\p{M}\p{N}_$]*/u, { categories: [AnyName, AnyWord] });
export const QuotedName = lexed('QuotedName', /(?:`[^`]*`)+/, { categories: [AnyName] });
export const Digits = lexed('Digits', /(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/i);
export const Numeral = createToken({ name: 'Numeral', label: 'a number', pattern: Lexer.NA });
export const DoubleQuoted = lexed('DoubleQuoted', /"[^"\r\n]*"/);
export const Unclosed = lexed('Unclosed', /(?:['`]|\/\*(?!\+))[^]*/);
/** Any other character too, so that lexing never fails and each fault is met in its turn. */
const Sign = lexed('Sign', /\/\*\+|\*\/(?!\*)|<>|!=|<=|>=|=>|\|\||[^]/u);

const LEXED = [Blank, EscapedText, Text, Bytes, Word, QuotedName, Digits, DoubleQuoted, Unclosed, Sign];
const keywords = new Map<string, TokenType>();

/** The type of a keyword or sign. The grammar makes each by mentioning it. */
export function keywordType(text: string): TokenType {
  let type = keywords.get(text);
  if (!type) {
    const isWord = /^[A-Z]/.test(text);
    const categories = isWord ? [AnyWord, ...(RESERVED.has(text) ? [] : [AnyName])] : [];
    type = createToken({ name: text, label: isWord ? text : `"${text}"`, pattern: Lexer.NA, categories });
    keywords.set(text, type);
  }
  return type;
}

export const knownKeywords = (): string[] => [...keywords.keys()];
export const vocabulary = (): TokenType[] => [AnyName, AnyWord, Numeral, ...LEXED, ...keywords.values()];
export const isReserved = (token: IToken): boolean => RESERVED.has(token.tokenType.name);
/** Whether the token is one of these keywords or signs. */
export const is = (token: IToken, ...texts: string[]): boolean => texts.includes(token.tokenType.name);
/** Known for strings only. */
export const startsLine = (token: IToken): boolean => token.payload === true;
export const endOf = (token: IToken): number => token.startOffset + token.image.length;
export const spanOf = (first: IToken, last = first): Span => ({ start: first.startOffset, end: endOf(last) });

export function retyped(token: IToken, tokenType: TokenType): IToken {
  return { ...token, tokenType, tokenTypeIdx: tokenType.tokenTypeIdx! };
}

const lexer = new Lexer(LEXED, { positionTracking: 'onlyOffset', safeMode: true, skipValidations: true });

/** Keywords are looked up afterwards: a pattern for each would be slow to set up and slow to try. */
export function tokenize(text: string): IToken[] {
  return lexer.tokenize(text).tokens.map((token, index, tokens) => {
    const { tokenType, image } = token;
    if (tokenType === Digits) {
      // Or else 0x1F would be 0 with the alias x1F.
      const next = tokens.at(index + 1);
      return next?.tokenType === Word && next.startOffset === endOf(token) ? token : retyped(token, Numeral);
    }
    if (tokenType === Text && index > 0) {
      return { ...token, payload: /[\r\n]/.test(text.slice(endOf(tokens[index - 1]), token.startOffset)) };
    }
    const keyword = (tokenType === Word || tokenType === Sign) && keywords.get(image.toUpperCase());
    return keyword ? retyped(token, keyword) : token;
  });
}
