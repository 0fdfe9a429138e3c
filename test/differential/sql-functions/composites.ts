import type { Group } from './group.ts';

export const COMPOSITES: Record<string, Group> = {
  collections: {
    columns:
      'a ARRAY<INT>, b ARRAY<INT>, words ARRAY<STRING>, m MAP<STRING, INT>, r ROW<x INT, y STRING>, n INT, k STRING',
    rows: [
      [
        [3, 1, 2, 1],
        [1, 5],
        ['b', 'a'],
        new Map([
          ['a', 1],
          ['b', 2],
        ]),
        { x: 1, y: 'one' },
        1,
        'a',
      ],
      [[null, 2, null, 7], [null], [null, 'x', ''], new Map([['a', null]]), { x: null, y: 'two' }, null, 'z'],
      [[], [], [], new Map(), { x: 3, y: null }, -2, null],
      [[4, 5, 6], null, ['only'], new Map([['z', 26]]), null, 5, 'z'],
    ],
    expressions: `
      a[1]; a[n]; m['a']; m[k]; r.x; r.y; CARDINALITY(a); CARDINALITY(m); ELEMENT(ARRAY[n]); ARRAY[n, 2]; ARRAY[1, 2.5];
      ARRAY['a', 'bc']; ARRAY[r, r][2].y; MAP['a', n, 'bc', 2]; MAP[1, k, 1, 'last']; ROW(n, k); (1, 'a'); MAP[1, k][n];
      a = b; a <> ARRAY[4, 5, 6]; a = a; m = m; r = r; a IS NULL; r IS NULL; COALESCE(b, a);
      ARRAY_APPEND(a, n); ARRAY_PREPEND(a, n); ARRAY_APPEND(a, 9); ARRAY_CONTAINS(a, n); ARRAY_CONTAINS(words, 'a');
      ARRAY_POSITION(a, n); ARRAY_REMOVE(a, n); ARRAY_DISTINCT(a); ARRAY_DISTINCT(ARRAY[a, b, a]); ARRAY_REVERSE(a);
      ARRAY_SLICE(a, 2); ARRAY_SLICE(a, n, 3); ARRAY_SLICE(a, -3, -2); ARRAY_SLICE(a, 0, 0); ARRAY_SLICE(a, 1, -9);
      ARRAY_SORT(a); ARRAY_SORT(a, FALSE); ARRAY_SORT(words, TRUE, FALSE); ARRAY_MAX(a); ARRAY_MIN(words);
      ARRAY_JOIN(words, '+'); ARRAY_JOIN(words, '+', k); ARRAY_CONCAT(a, b, ARRAY[0]); ARRAY_UNION(a, b); ARRAY_EXCEPT(a, b);
      ARRAY_INTERSECT(a, b); ARRAY_SORT(MAP_KEYS(m)); ARRAY_SORT(MAP_VALUES(m)); MAP_ENTRIES(MAP['a', n]);
      MAP_FROM_ARRAYS(ARRAY['p', 'q'], ARRAY[n, 2]); MAP_UNION(m, MAP['a', 9, 'c', n]);
      CAST(a AS STRING); CAST(words AS STRING); CAST(r AS STRING); CAST(MAP['a', n] AS STRING); CAST(a AS ARRAY<STRING>);
      CAST(a AS ARRAY<DECIMAL(4, 1)>); CAST(r AS ROW<p BIGINT, q VARCHAR(2)>); CAST(m AS MAP<STRING, DOUBLE>);
      TRY_CAST(words AS ARRAY<INT>); JSON_STRING(a); JSON_STRING(m); JSON_STRING(r); JSON_STRING(k); JSON_STRING(n > 0);
      JSON_STRING(n * 1.50); JSON_STRING(n * 1e10); JSON_STRING(TIMESTAMP '2024-03-01 08:00:00.5'); JSON_STRING(x'01ff');
      JSON_OBJECT('z' VALUE n, 'a' VALUE r); JSON_OBJECT(KEY 'k' VALUE k ABSENT ON NULL); JSON_OBJECT();
      JSON_OBJECT('in' VALUE JSON_OBJECT('n' VALUE 1), 'list' VALUE JSON_ARRAY(1, k)); JSON_ARRAY(n, k, a);
      JSON_ARRAY(n, k NULL ON NULL); JSON_ARRAY(); JSON_OBJECT('raw' VALUE JSON('{"b": 1.50, "a": [ ]}')); JSON_ARRAY(JSON('[1]'), '[1]')`,
  },
  JSON: {
    columns: 'j STRING',
    rows: [
      '{"a": 1, "b": {"c": "x\\u00e9\\n", "d": [1, 2.50, {"e": true}]}, "f": 2.5, "g": false, "x y": 7}',
      '{"z": 0, "a": null, "b": {"d": []}, "big": 12345678901234567890, "small": 0.00000001, "e": 1e3}',
      '[{"a": 1, "n": "p"}, {"a": 5, "n": "q"}, 3, null]',
      ...['"te/xt\\té"', '12', 'null', '{"a": 1', '', "{'a': 1}"],
    ].map((text) => [text]),
    expressions: `
      j IS JSON; j IS JSON VALUE; j IS JSON OBJECT; j IS JSON ARRAY; j IS JSON SCALAR; j IS NOT JSON;
      JSON_EXISTS(j, '$.a'); JSON_EXISTS(j, 'lax $.b.c'); JSON_EXISTS(j, 'strict $.b.c' TRUE ON ERROR);
      JSON_EXISTS(j, '$.b.d[2]' UNKNOWN ON ERROR); JSON_EXISTS(j, 'lax $.q' TRUE ON ERROR);
      JSON_VALUE(j, '$'); JSON_VALUE(j, '$.a'); JSON_VALUE(j, '$.b.c'); JSON_VALUE(j, '$.b'); JSON_VALUE(j, '$.b.d[1]');
      JSON_VALUE(j, '$.b.d[-1].e'); JSON_VALUE(j, '$[''x y'']'); JSON_VALUE(j, '$.["x y"]'); JSON_VALUE(j, '$[1].n'); JSON_VALUE(j, '$.big');
      JSON_VALUE(j, '$.small'); JSON_VALUE(j, '$.e'); JSON_VALUE(j, '$.a' RETURNING INTEGER); JSON_VALUE(j, '$.f' RETURNING DOUBLE);
      JSON_VALUE(j, '$.g' RETURNING BOOLEAN); JSON_VALUE(j, '$.b.d.length()');
      JSON_VALUE(j, 'lax $.a' DEFAULT 'empty' ON EMPTY DEFAULT 'error' ON ERROR);
      JSON_VALUE(j, 'strict $.a' DEFAULT 'empty' ON EMPTY DEFAULT 'error' ON ERROR); JSON_VALUE(j, 'lax $.b' DEFAULT 'empty' ON EMPTY);
      JSON_VALUE(j, '$.a' RETURNING INTEGER DEFAULT -1 ON ERROR);
      JSON_QUERY(j, '$'); JSON_QUERY(j, '$.b'); JSON_QUERY(j, '$.a'); JSON_QUERY(j, '$.a' WITH UNCONDITIONAL ARRAY WRAPPER);
      JSON_QUERY(j, '$.b.d' WITH CONDITIONAL ARRAY WRAPPER); JSON_QUERY(j, '$.b' WITH CONDITIONAL WRAPPER);
      JSON_QUERY(j, 'lax $.q' EMPTY OBJECT ON EMPTY); JSON_QUERY(j, '$.q' EMPTY ARRAY ON ERROR); JSON_QUERY(j, '$[*].a');
      JSON_QUERY(j, '$.b.d[*]'); JSON_QUERY(j, '$.b.d[0:2]'); JSON_QUERY(j, '$.b.d[0,2]'); JSON_QUERY(j, '$..e'); JSON_QUERY(j, '$.b.*');
      JSON_QUERY(j, '$[?(@.a > 1)].n'); JSON_QUERY(j, '$[?(@.n == ''p'' || @.a >= 5)].a'); JSON_QUERY(j, 'lax $.b.d[*]');
      JSON_QUERY(j, '$.b.d' RETURNING ARRAY<STRING>); JSON_QUOTE(j); JSON_UNQUOTE(j)`,
  },
};
