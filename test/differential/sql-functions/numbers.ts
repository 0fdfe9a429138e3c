import type { Group } from './group.ts';

const INTEGERS = {
  columns: 'ti TINYINT, si SMALLINT, i INT, j INT, b BIGINT, c BIGINT',
  rows: [
    [5, 300, 17, 5, 1234567890123n, 7n],
    [-7, -250, -17, 5, -9007199254740993n, 10n],
    [127, 32767, 2147483647, -1, 9223372036854775807n, 2n],
    [-128, -32768, -2147483648, -1, -9223372036854775808n, -1n],
    [0, 0, 0, -3, 0n, -9007199254740991n],
    [1, 15, -15, 15, 9007199254740991n, 9007199254740991n],
    [null, 1, null, 2, 94906267n, 94906267n],
  ],
};

const FRACTIONS = {
  columns: 'd DECIMAL(10, 2), e DECIMAL(5, 3), w DECIMAL(38, 10), f FLOAT, x DOUBLE, y DOUBLE, i INT, b BIGINT',
  rows: [
    ['12.35', '2.500', '1234567890123456789.0123456789', 1.1, 2.5, 4, 3, 10n],
    ['-12.35', '-0.005', '-0.0000000005', -2.5, -2.5, 0.1, -2, -3n],
    ['99999999.99', '99.999', '9999999999999999999999999999.9999999999', 3.4e38, 1.005, 1e-7, 1, 9223372036854775807n],
    ['0.00', '0.001', '0.5', 0, 0, 123456789.125, 2, 1n],
    ['0.50', '-3.000', '100', 1e-5, -0.4, 1e15, -1, 100n],
    ['-0.05', '7.000', null, 16777216, 1234.5678, -0.001, 7, null],
  ],
};

export const NUMBERS: Record<string, Group> = {
  integers: {
    ...INTEGERS,
    expressions: `
      ti + ti; ti * ti; ti - si; si * si; si / j; i + j; i - j; i * j; i * i; i / j; i % j; MOD(i, j); MOD(b, j);
      MOD(i, c); b + c; b - c; b * c; b / c; b % c; b + 1; i * b; i + 2147483648; b % 10000; -ti; -si; -i; -b; +i;
      ABS(ti); ABS(si); ABS(i); ABS(b); SIGN(i); SIGN(b); FLOOR(i); CEIL(b); CEILING(i);
      ROUND(i); ROUND(i, -1); ROUND(b, -2); ROUND(si, -2); ROUND(i, j); TRUNCATE(i, -1); TRUNCATE(b, -3); TRUNCATE(i);
      BIN(i); BIN(b); HEX(i); HEX(b); CHR(i); CHR(b); HASH_CODE(i); HASH_CODE(b); INET_NTOA(i); INET_NTOA(b);
      7 / 2; -7 / 2; 7 % -2; 2147483647 + 1; 1 + 2.5; 1e0 / 4; 10 / 4.0; 0.1 + 0.2; 0.908 * b; i + CAST(NULL AS INT);
      RAND(i); RAND(42); RAND_INTEGER(7, 100); RAND_INTEGER(i, 16); RAND() < 1; RAND_INTEGER(1); CHAR_LENGTH(UUID());
      CAST(i AS TINYINT); CAST(b AS SMALLINT); CAST(b AS INT); CAST(ti AS BIGINT); CAST(b AS DOUBLE); CAST(b AS FLOAT);
      CAST(i AS FLOAT); CAST(b AS DECIMAL(20, 1)); CAST(i AS DECIMAL(5, 2)); CAST(b AS STRING); CAST(i AS BOOLEAN);
      CAST(i > 0 AS INT); CAST(i > 0 AS DECIMAL(3, 1)); CAST(i > 0 AS DOUBLE); CAST(i AS VARCHAR(3)); CAST(i AS CHAR(4));
      IS_DIGIT(COALESCE(i, 0)); IS_ALPHA(i); TYPEOF(i); TYPEOF(1.50); TYPEOF('ab'); TYPEOF(ti + si)`,
  },
  comparisons: {
    ...INTEGERS,
    expressions: `
      i = j; i <> j; i < j; i <= b; b > c; b >= c; b = c; ti = 5; i <> 17; b = 9007199254740991.0; i < 17.5; b > 1e18;
      i IS NULL; i IS NOT NULL; i IS DISTINCT FROM ti; i IS NOT DISTINCT FROM ti; i IS DISTINCT FROM 17;
      i BETWEEN -17 AND j; i NOT BETWEEN ti AND 17; j BETWEEN SYMMETRIC si AND 0; j BETWEEN ti AND 1;
      i IN (17, 0); i NOT IN (17, 0); i IN (17, j); j IN (ti, si, 2); j NOT IN (ti, 5); i IN (17, CAST(NULL AS INT));
      b IN (1, 2, 3, 4, 5, 6, 7, 8, 0, 9223372036854775807); i IN (17.0, 2.5); i IN (0);
      (i, j) = (17, 5); (ti, j) = (i, j); (i, j) <> (17, 5); (i, j) IN ((17, 5), (0, -3));
      i > 0 AND j > 0; i > 0 OR j > 0; i > 0 AND j > 2 AND si > 0; i > 0 OR j > 2 OR ti > 0; NOT i > 0;
      (i > 0) IS TRUE; (i > 0) IS NOT TRUE; (i > 0) IS FALSE; (i > 0) IS NOT FALSE; (i > 0) IS UNKNOWN;
      (i > 0) = (j > 0); (i > 0) < (j > 0); i > '3'; i IN ('17', '5');
      CASE WHEN i > 0 THEN 'up' WHEN i < 0 THEN 'down' END; CASE j WHEN 5 THEN i WHEN -1, -3 THEN b ELSE 0 END;
      CASE WHEN i = 0 THEN 0 ELSE j / i END; CASE WHEN i > 0 THEN 1.5 ELSE j END; CASE WHEN i > 0 THEN 'a' ELSE 'bcd' END;
      CASE WHEN i > 0 THEN NULL ELSE 1e0 END; COALESCE(i, j); COALESCE(ti, b, 0); COALESCE(i, 0.5); IFNULL(i, 0);
      IFNULL(ti, j); NULLIF(j, 5); NULLIF(i, ti); IF(i > 0, i, b); IF(i > 0, 'yes', 'no'); IF(i > 0, 1, 2.5);
      GREATEST(i, j); LEAST(i, j, b); GREATEST(1, 2.5); LEAST(si, 0)`,
  },
  fractions: {
    ...FRACTIONS,
    expressions: `
      d + e; d - e; d * e; d / e; d % e; d + i; d * b; d / i; i / e; b / e; d * 1.5; d / 3; MOD(d, 2); MOD(i, e);
      w + w; w - d; w * e; w * w; w / e; w / 3; w % e; d + x; d * f; f + f; f * i; y + f; x + y; x - y; x * y; x / y;
      y / x; x + b; -d; -w; -x; -f; ABS(d); ABS(w); ABS(x); ABS(f); SIGN(d); SIGN(x); SIGN(f);
      FLOOR(d); CEIL(d); FLOOR(w); CEIL(e); FLOOR(x); CEIL(x); FLOOR(f);
      ROUND(d); ROUND(d, 1); ROUND(d, 5); ROUND(d, -1); ROUND(w, 9); ROUND(e, 2); ROUND(x); ROUND(x, 2); ROUND(y, 3);
      ROUND(y, -2); ROUND(x, i); ROUND(f, 1); TRUNCATE(d, 1); TRUNCATE(d); TRUNCATE(w, -2); TRUNCATE(x, 2); TRUNCATE(y);
      ROUND(2.675e0, 2); ROUND(1.45, 1); d = e; d < e; w > d; d = 12.35; d >= i; d < x; f = x; f < 1.1; x > i;
      d IN (12.35, 0.5); d BETWEEN 0 AND 12.35; x IN (2.5, 0); GREATEST(COALESCE(d, 0), COALESCE(e, 0)); LEAST(x, i); COALESCE(w, d);
      COALESCE(b, e); CASE WHEN i > 0 THEN d ELSE x END; CASE WHEN i > 0 THEN f ELSE b END;
      CAST(d AS INT); CAST(w AS BIGINT); CAST(w AS INT); CAST(d AS DOUBLE); CAST(w AS DOUBLE); CAST(d AS FLOAT);
      CAST(d AS DECIMAL(4, 1)); CAST(w AS DECIMAL(38, 9)); CAST(e AS DECIMAL(20, 10)); CAST(d AS DECIMAL);
      CAST(x AS INT); CAST(y AS INT); CAST(f AS BIGINT); CAST(y AS BIGINT); CAST(y AS SMALLINT); CAST(x AS FLOAT);
      CAST(x AS DECIMAL(10, 2)); CAST(y AS DECIMAL(12, 4)); CAST(f AS DECIMAL(20, 10)); CAST(f AS DOUBLE);
      CAST(d AS STRING); CAST(e AS STRING); CAST(x AS STRING); CAST(y AS STRING); CAST(f AS STRING);
      CAST(y / x AS STRING); CAST(x / x AS INT); CAST(-x AS STRING); x / x = y; JSON_ARRAY(x, y, f, d, w);
      PRINTF('%.2f|%8.1f|%-8.0f|%,.1f|%+f|%e|%010.3e|%s', x, x, x, y, f, y, x, x);
      PRINTF('%d|%5d|%-5d|%05d|%,d|%x|%X|%#o|%(d|%%|%2$s|%b', i, i, i, i, b, i, b, i, i, i); PRINTF('%d', x); PRINTF('%s %s', i)`,
  },
  'mathematical functions': {
    ...FRACTIONS,
    isApproximate: true,
    expressions: `
      POWER(x, i); POWER(d, 2); POWER(y, x); SQRT(x); SQRT(d); SQRT(b); EXP(x); EXP(i); LN(x); LN(d); LOG(y); LOG(2, y);
      LOG(e, d); LOG2(y); LOG10(y); LOG10(b); SIN(x); COS(x); TAN(x); COT(x); ASIN(x); ACOS(x); ATAN(y); ATAN2(x, y);
      SINH(x); COSH(e); TANH(x); DEGREES(x); RADIANS(i); PI(); E(); POWER(2, 10)`,
  },
};
