import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SqlError, type Span } from '../sql-error.ts';
import { GrammarParser } from './grammar-parser.ts';
import { parseExpression, parseQuery, parseScript, parseType, RULES, splitStatements } from './parse.ts';
import { EXPRESSIONS, FAULTS, QUERIES, RELATIONS, STATEMENTS, TYPES } from './test-support/examples.ts';
import { faultOf, shown } from './test-support/shown.ts';

test('Chevrotain finds no ambiguity in the grammar', () => {
  expect(() => new GrammarParser(RULES, true)).not.toThrow();
});

describe('trees', () => {
  test.each(EXPRESSIONS)('%s', (text, tree) => expect(shown(parseExpression(text))).toBe(tree));
  test.each(TYPES)('%s', (text, tree) => expect(shown(parseType(text))).toBe(tree));
  test.each(QUERIES)('%s', (text, tree) => expect(shown(parseQuery(text))).toBe(tree));
  test.each(RELATIONS)('FROM %s', (text, tree) => {
    expect(shown(parseQuery(`SELECT * FROM ${text}`))).toBe(`select{items=[*] from=${tree}}`);
  });
  test.each(STATEMENTS)('%s', (text, tree) => expect(shown(parseScript(`;${text};;`))).toBe(`[${tree}]`));

  test('strings on separate lines are one string', () => {
    expect(shown(parseExpression("'a' -- more\n 'b'"))).toBe("'ab'");
  });

  test('the spans of views and computed columns hold exactly their text', () => {
    const script =
      "-- é😀\nCREATE VIEW v AS /* a */ (SELECT 1) UNION (SELECT ';') -- b\n; CREATE TABLE t (a AS (b + 1) * (2) COMMENT 'c')";
    const [view, table] = parseScript(script) as any[];
    const text = ({ start, end }: Span) => script.slice(start, end);
    expect(text(view.query.at)).toBe("(SELECT 1) UNION (SELECT ';')");
    expect(text(table.columns[0].expression.at)).toBe('(b + 1) * (2)');
    expect(text(table.at)).toBe("CREATE TABLE t (a AS (b + 1) * (2) COMMENT 'c')");
  });
});

describe('faults', () => {
  test.each(FAULTS)('%s', (marked, reason) => {
    const fault = faultOf(marked.replace('▶', ''));
    expect([fault.reason, fault.column]).toEqual([reason, marked.indexOf('▶') + 1]);
  });

  test('the message shows the line, cut to the part near the fault', () => {
    expect(faultOf('SELECT 1;\r\n\tSELCT 2').message).toBe(
      'Line 2, column 2: Expected a statement, but found "SELCT". Did you mean SELECT?\n   SELCT 2\n   ^^^^^',
    );
    expect(faultOf(`SELECT ${'a, '.repeat(500)}# ${'b, '.repeat(500)}`).message.length).toBeLessThan(300);
  });
});

test.each([
  ['SELECT 1; SELECT', ['SELECT 1'], 'SELECT'],
  ['SELECT 1; -- done', ['SELECT 1'], ''],
  ["SELECT ';", [], "SELECT ';"],
  ['SELECT 1 /* ; ', [], 'SELECT 1 /* ; '],
  ['BEGIN STATEMENT SET; INSERT x;', [], 'BEGIN STATEMENT SET; INSERT x;'],
  ['EXECUTE STATEMENT SET BEGIN INSERT x; END; USE a;', ['EXECUTE STATEMENT SET BEGIN INSERT x; END', 'USE a'], ''],
])('splits %s', (text, statements, rest) => expect(splitStatements(text)).toEqual({ statements, rest }));

describe('limits', () => {
  const times = (count: number, text: string, separator = '') => Array(count).fill(text).join(separator);

  test('long lists and chains are flat', () => {
    expect((parseExpression(times(10_000, 'a = 1', ' OR ')) as any).args).toHaveLength(10_000);
    expect((parseQuery(times(3000, 'SELECT 1', ' UNION ALL ')) as any).inputs).toHaveLength(3000);
    expect((parseQuery(`VALUES ${times(10_000, "(1, 'a')", ',')}`) as any).rows).toHaveLength(10_000);
  });

  test.each([
    ['SELECT ', '(', '1', ')'],
    ['SELECT ', 'f(a => ', '1', ')'],
    ['SELECT ', "JSON_OBJECT('a': ", '1', ')'],
    ['SELECT ', 'f() OVER (ORDER BY ', '1', ')'],
    ['', 'SELECT * FROM a JOIN (', 'SELECT 1', ') ON x'],
    ['SELECT * FROM ', '(', 't', ')'],
    ['CREATE TABLE t (a ', 'ARRAY<', 'INT', '>', ')'],
  ])('%s%s nests 60 deep, and is refused far beyond', (start, open, middle, close, end = '') => {
    const nested = (depth: number) => start + times(depth, open) + middle + times(depth, close) + end;
    expect(parseScript(nested(60))).toHaveLength(1);
    expect(faultOf(nested(5000)).reason).toBe('This is nested more than 64 levels deep.');
  });

  test.each([times(5000, 'a', '+'), `${times(5000, 'NOT ')}a`, `* FROM ${times(5000, 't', ',')}`])(
    'a tree too deep for later stages is refused (%#)',
    (text) => expect(faultOf(`SELECT ${text}`).reason).toMatch(/More than 400 operations/),
  );

  test('a CASE that would double 40 times is refused', () => {
    const text = `SELECT ${times(40, 'CASE ')} a ${times(40, ' WHEN 1 THEN 1 WHEN 2 THEN 2 END')}`;
    expect(faultOf(text).reason).toMatch(/operand of a CASE is too large/);
  });

  test('a script past the limit is refused, and one long string within it is read', () => {
    expect(faultOf(' '.repeat(4_000_001)).reason).toMatch(/the limit is 4000000/);
    expect((parseExpression(`'${times(1_000_000, "a''")}'`) as any).value).toHaveLength(2_000_000);
  });
});

test('any text gives statements or a SqlError with a place in it', () => {
  const scripts = [
    ...[...STATEMENTS, ...QUERIES].map(([text]) => text),
    ...EXPRESSIONS.map(([text]) => `SELECT ${text}`),
    ...RELATIONS.map(([text]) => `SELECT * FROM ${text}`),
    ...TYPES.map(([text]) => `SELECT CAST(a AS ${text})`),
  ].map((text) => text.split(/\b/));
  const piece = fc.oneof(fc.constantFrom(...new Set(scripts.flat())), fc.string({ unit: 'binary', maxLength: 2 }));
  const edit = fc.tuple(fc.nat(), fc.nat(3), fc.array(piece, { maxLength: 3 }));
  fc.assert(
    fc.property(fc.constantFrom(...scripts), fc.array(edit, { minLength: 1, maxLength: 3 }), (pieces, edits) => {
      const text = edits
        .reduce((all, [at, gone, added]) => all.toSpliced(at % (all.length + 1), gone, ...added), pieces)
        .join('');
      let spans: Span[];
      try {
        spans = parseScript(text).map(({ at }) => at);
      } catch (error) {
        if (!(error instanceof SqlError)) throw error;
        spans = [error.at!];
      }
      return spans.every(({ start, end }) => 0 <= start && start <= end && end <= text.length);
    }),
    { numRuns: 4000 },
  );
});
