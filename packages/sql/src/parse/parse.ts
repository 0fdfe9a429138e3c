import type { IToken } from 'chevrotain';
import { type Span, SqlError } from '../sql-error.ts';
import type { Expression, TypeNode } from './expression-nodes.ts';
import { GrammarParser } from './grammar-parser.ts';
import { expressionRule } from './grammar/operators.ts';
import { queryRule } from './grammar/queries.ts';
import { statementRule } from './grammar/statements.ts';
import { typeRule } from './grammar/types.ts';
import { requireModestTree, requireShortScript } from './limits.ts';
import { describeMismatch } from './mismatch.ts';
import type { Query } from './query-nodes.ts';
import type { Statement } from './statement-nodes.ts';
import type { Syntax } from './syntax.ts';
import { endOf, is, spanOf, tokenize } from './tokens.ts';

export const RULES = [statementRule, queryRule, expressionRule, typeRule];
let parser: GrammarParser | undefined;

/** Like the others here, throws a `SqlError` whose span is in `text`, for the caller to `locate`. */
export function parseScript(text: string): Statement[] {
  const { closed, open } = groupByStatement(tokensOf(text));
  return [...closed, open].filter((tokens) => tokens.length > 0).map((tokens) => parse(statementRule, tokens));
}

export const parseQuery = (text: string): Query => parse(queryRule, tokensOf(text));
export const parseExpression = (text: string): Expression => parse(expressionRule, tokensOf(text));
export const parseType = (text: string): TypeNode => parse(typeRule, tokensOf(text));

/** For a prompt: the statements that have their semicolon, and the unfinished rest, which is '' if there is none. */
export function splitStatements(text: string): { statements: string[]; rest: string } {
  const { closed, open } = groupByStatement(tokensOf(text));
  return {
    statements: closed.map((tokens) => text.slice(tokens[0].startOffset, endOf(tokens[tokens.length - 1]))),
    rest: open.length === 0 ? '' : text.slice(open[0].startOffset),
  };
}

/** For an editor: where each statement is, whatever faults they have. */
export function spansOfStatements(text: string): Span[] {
  const { closed, open } = groupByStatement(tokensOf(text));
  return [...closed, open].filter((tokens) => tokens.length > 0).map((tokens) => spanOf(tokens[0], tokens.at(-1)));
}

function tokensOf(text: string): IToken[] {
  requireShortScript(text);
  return tokenize(text);
}

/** The semicolons within a statement set stay in it. */
function groupByStatement(tokens: IToken[]): { closed: IToken[][]; open: IToken[] } {
  const closed: IToken[][] = [];
  let open: IToken[] = [];
  let inSet = false;
  tokens.forEach((token, index) => {
    const after = (...texts: string[]): boolean => index > 0 && is(tokens[index - 1], ...texts);
    if (is(token, 'SET') && after('STATEMENT')) inSet = is(open[0], 'BEGIN', 'EXECUTE', 'EXPLAIN');
    // The END of a CASE follows neither of these.
    if (is(token, 'END') && after(';', 'BEGIN')) inSet = false;
    if (inSet || !is(token, ';')) open.push(token);
    else if (open.length > 0) {
      closed.push(open);
      open = [];
    }
  });
  return { closed, open };
}

function parse<T extends object>(rule: Syntax<T>, tokens: IToken[]): T {
  const reader = (parser ??= new GrammarParser(RULES));
  const outcome = reader.read(rule, tokens);
  if ('tree' in outcome) {
    requireModestTree(outcome.tree, tokens.length);
    return outcome.tree;
  }
  throw describeMismatch(tokens, outcome, (repaired) => {
    try {
      const second = reader.read(rule, repaired);
      return 'tree' in second ? Infinity : second.index;
    } catch (error) {
      if (error instanceof SqlError) return 0;
      throw error;
    }
  });
}
