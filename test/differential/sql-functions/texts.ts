import type { Group } from './group.ts';

const WORDS = {
  columns: 's STRING, p STRING, v VARCHAR(20), n INT, m INT',
  rows: [
    ['Hello, big world', 'o', 'lo', 3, 4],
    ['  two  spaces ', ' ', 'sp', 1, 1],
    ['', '', '', 0, 2],
    ['Straße naïve ÉTÉ', 'aï', 'ß$&', -3, 2],
    ['a,b,,c,', ',', null, 2, -1],
    ['aaaa', 'aa', 'a', 20, 3],
    ['50%_off\\x\nnext', '%', '_', -30, 5],
    ['x', null, 'x', null, 1],
  ],
};

export const TEXTS: Record<string, Group> = {
  text: {
    ...WORDS,
    expressions: String.raw`
      s || p; v || '!'; 'a' || 'bc'; CONCAT(s, '-', v); CONCAT(s); CONCAT_WS(p, s, v, 'z'); CONCAT_WS('-', v, p);
      UPPER(s); LOWER(s); UPPER(v); UPPER('abc'); INITCAP(s); CHAR_LENGTH(s); CHARACTER_LENGTH(v); REVERSE(s);
      SUBSTRING(s FROM n); SUBSTRING(s FROM n FOR m); SUBSTRING(s, 2, 3); SUBSTR(v, n); SUBSTR(s, n, m); SUBSTRING('abc', 2);
      LEFT(s, n); RIGHT(s, n); LEFT(v, 1); POSITION(p IN s); POSITION(p IN s FROM m); LOCATE(p, s); LOCATE(v, s, n);
      INSTR(s, p); INSTR(s, p, n); INSTR(s, p, 1, 2); INSTR(s, p, -1, 2); OVERLAY(s PLACING 'XY' FROM n);
      OVERLAY(s PLACING v FROM n FOR m); LPAD(s, n, p); RPAD(s, n, p); LPAD(v, 6, 'xy'); RPAD(v, 6, 'xy');
      TRIM(s); TRIM(LEADING FROM s); TRIM(TRAILING ',' FROM s); TRIM(BOTH p FROM s); TRIM('a' FROM v); LTRIM(s); RTRIM(s);
      LTRIM(s, 'aH'); RTRIM(s, p); BTRIM(s); BTRIM(s, 'a,'); REPEAT(p, n); REPLACE(s, p, v); REPLACE(s, '', '-');
      TRANSLATE(s, 'loa', v); TRANSLATE(s, p, '12'); STARTSWITH(s, p); ENDSWITH(s, p); SPLIT(s, p); SPLIT(s, ',')[2];
      SPLIT_INDEX(s, p, m); SPLIT_INDEX(s, ',', 0); SPLIT_INDEX(s, 44, n); SPLIT_INDEX(s, '', 1); ELT(n, s, p, v);
      s = p; s < p; s >= 'a'; v <> 'a'; s IN ('x', 'aaaa', ''); s BETWEEN 'A' AND 'b'; GREATEST(s, p); COALESCE(v, 'none');
      NULLIF(s, ''); CAST(s AS VARCHAR(3)); CAST(v AS CHAR(4)); CAST(s AS BYTES); CAST(s AS BINARY(3));
      CAST(CAST(s AS BYTES) AS STRING); CAST(CAST(s AS BYTES) AS VARBINARY(2)); x'0aFF'; CAST(s AS BYTES) < x'61';
      ASCII(s); HEX(s); UNHEX(HEX(s)); UNHEX(v); UNHEX('1a2'); TO_BASE64(s); FROM_BASE64(TO_BASE64(s)); HASH_CODE(s);
      ENCODE(s, 'UTF-8'); ENCODE(s, 'utf-16'); ENCODE(s, 'UTF-16LE'); ENCODE(s, 'US-ASCII'); ENCODE(s, 'ISO-8859-1');
      DECODE(ENCODE(s, 'UTF-8'), 'ISO-8859-1'); DECODE(ENCODE(s, 'UTF-16'), 'UTF-16'); DECODE(ENCODE(s, 'UTF-8'), 'US-ASCII');
      DECODE(ENCODE(s, 'UTF-16BE'), 'UTF-16BE'); MD5(s); SHA1(s); SHA224(s); SHA256(s); SHA384(s); SHA512(s); SHA2(s, 256);
      URL_ENCODE(s); URL_DECODE(s); URL_DECODE(URL_ENCODE(s)); URL_ENCODE('~*!''()'); IS_ALPHA(s); PRINTF('%s|%-4S|%.2s', s, p, v)`,
  },
  patterns: {
    ...WORDS,
    expressions: String.raw`
      s LIKE 'a%'; s LIKE '%d'; s LIKE '%big%'; s LIKE 'x'; s LIKE '%'; s LIKE ''; s LIKE 'a%a%a'; s LIKE 'aaa%aa';
      s LIKE '_'; s LIKE '%a_b%'; s LIKE '_a%_'; s NOT LIKE 'H_llo%'; s LIKE '%f_x%'; s LIKE '%\x%'; s LIKE '50!%!_%' ESCAPE '!';
      s LIKE '%' || p || '%'; s LIKE v; s LIKE '%.%'; s SIMILAR TO '(a|b|,)+c_'; s SIMILAR TO '[A-Z]%'; s SIMILAR TO 'a{2,4}';
      s NOT SIMILAR TO '[[:ALPHA:]]*'; s SIMILAR TO '50#%%' ESCAPE '#';
      REGEXP(s, p); REGEXP(s, '^\w+$'); REGEXP(s, '(?i)HELLO'); REGEXP(s, '(?i)été'); REGEXP(s, '(?iu)été'); REGEXP(s, '(');
      REGEXP(s, 'x.next'); REGEXP(s, '(?s)x.next'); REGEXP(s, '(?m)^next$'); REGEXP(s, 'a++a'); REGEXP(s, '(?>a|aa)a{3}\z');
      REGEXP(s, '\Q%_\E'); REGEXP(s, '(?x) b i g  # a word'); REGEXP(s, '\x48\u0065\154'); REGEXP(s, '\0110'); REGEXP(s, '[]a]\-?}?');
      REGEXP_REPLACE(s, p, v); REGEXP_REPLACE(s, '(\w)(\w)', '$2'); REGEXP_REPLACE(s, '\s+', '_'); REGEXP_REPLACE(s, '', '.');
      REGEXP_REPLACE(s, '[a-z&&[^aeiou]]', '*'); REGEXP_REPLACE(s, '[^\p{Alpha}\d-]', ''); REGEXP_REPLACE(s, '\p{Lu}|\p{Punct}', '#');
      REGEXP_REPLACE(s, '\b', '|'); REGEXP_REPLACE(s, '(?i:[a-h])e', '#'); REGEXP_REPLACE(s, '(.)\1', '2'); REGEXP_REPLACE(s, '$', '!');
      REGEXP_REPLACE(s, '(?<=a)\P{IsLatin}|\R', '#'); REGEXP_REPLACE(s, '[\w-.]', '#'); REGEXP_REPLACE(s, 'a*?', '#');
      REGEXP_EXTRACT(s, '(\w+)\W+(\w+)', 2); REGEXP_EXTRACT(s, '[a-z]+'); REGEXP_EXTRACT(s, '(a)|(o)', m); REGEXP_EXTRACT(s, p, 0);
      REGEXP_EXTRACT(s, '(?<c>\w)\k<c>(\w*+)(.)', 3); REGEXP_EXTRACT_ALL(s, '(\w)(\w)?'); REGEXP_EXTRACT_ALL(s, '(\w)(\w)?', 2);
      REGEXP_EXTRACT_ALL(s, '\w+', 0); REGEXP_EXTRACT_ALL(s, '\w+'); REGEXP_COUNT(s, p); REGEXP_COUNT(s, '[');
      REGEXP_INSTR(s, p); REGEXP_SUBSTR(s, '\w{3,}'); STR_TO_MAP(s); STR_TO_MAP(s, ' +', '[ao]'); STR_TO_MAP('a=1,b=2=3,a=4,c=')`,
  },
  'text beyond the basic plane': {
    columns: 's STRING, p STRING',
    rows: [
      ['a😀b😀c', '😀'],
      ['😁😀', '😁'],
    ],
    expressions: `
      CHAR_LENGTH(s); SUBSTRING(s, 2, 2); SUBSTRING(s, -2); LEFT(s, 2); RIGHT(s, 2); REVERSE(s); POSITION('b' IN s);
      INSTR(s, p, -1); BTRIM(s, p); TRANSLATE(s, p, 'x'); s LIKE '_😀%'; s LIKE '__'; REGEXP_REPLACE(s, '.', 'x');
      CAST(s AS CHAR(3)); HEX(s); URL_ENCODE(s); s > p`,
  },
  'text that is read': {
    columns: 's STRING',
    rows: [
      ...['12', ' -7 ', '+3.99', '1e3', '300', '9223372036854775807', '9223372036854775808', '.5', '0x1F', '', '1.5d'],
      ...['NaN', '-Infinity', 'TRUE', 'n', '1', '1,5', '2024-02-29', '2023-02-29', '2024-3-5', '2024-03', '08:05:09'],
      ...['23:59:59.987', '8:05', '24:00:00', '2024-03-05 08:05:09', '2024-03-05 08:05:09.123456789', '2024-3-5 8:5:9'],
      ...[
        '2024-03-05T08:05:09',
        '2024-03-05 08:05',
        '2024-03-05 24:00:00',
        '2024-04-31 00:00:00',
        '2024-13-01 00:00:00',
      ],
      ...['10.0.0.255', '127.1', '1.2.3.256'],
    ].map((text) => [text]),
    timeZone: 'Asia/Kolkata',
    expressions: `
      TRY_CAST(s AS TINYINT); TRY_CAST(s AS INT); TRY_CAST(s AS BIGINT); TRY_CAST(s AS DECIMAL(30, 2));
      TRY_CAST(s AS DOUBLE); TRY_CAST(s AS FLOAT); TRY_CAST(s AS BOOLEAN); TRY_CAST(s AS DATE); TRY_CAST(s AS TIME);
      TRY_CAST(s AS TIME(3)); TRY_CAST(s AS TIMESTAMP(3)); TRY_CAST(s AS TIMESTAMP); TRY_CAST(s AS TIMESTAMP_LTZ(9)); TO_DATE(LEFT(s, 9));
      TO_TIMESTAMP(s); TO_TIMESTAMP(LEFT(s, 19), 'yyyy-MM-dd[ HH:mm[:ss]]'); TO_TIMESTAMP(LEFT(s, 4), 'H:mm');
      TO_TIMESTAMP('2024-3-5 8:5:9', 'dd.MM.yyyy');
      UNIX_TIMESTAMP(s); UNIX_TIMESTAMP(s, 'yyyy-MM-dd'); DATE_FORMAT(s, 'dd/MM/yy HH'); CONVERT_TZ(s, 'UTC', 'America/New_York');
      s = DATE '2024-02-29'; s IN (12, 1); IS_DECIMAL(s); IS_DIGIT(s); INET_ATON(s); CAST('12' AS INT); CAST(' 1.25' AS DECIMAL(3, 1)); CAST('2024-03-05' AS DATE)`,
  },
  addresses: {
    columns: 's STRING',
    rows: [
      ['https://ann:x@Example.com:8080/a/../b%20c?k=1&key=two&e=#top'],
      ['http://example.com'],
      ['HTTP://[::1]/p?key'],
      ['file:/tmp/a b'],
      ['example.com/a?key=1'],
      ['unknown://example.com/'],
    ],
    expressions: `
      PARSE_URL(s, 'HOST'); PARSE_URL(s, 'PATH'); PARSE_URL(s, 'QUERY'); PARSE_URL(s, 'REF'); PARSE_URL(s, 'PROTOCOL');
      PARSE_URL(s, 'FILE'); PARSE_URL(s, 'AUTHORITY'); PARSE_URL(s, 'USERINFO'); PARSE_URL(s, 'host');
      PARSE_URL(s, 'QUERY', 'key'); PARSE_URL(s, 'QUERY', 'e'); PARSE_URL(s, 'PATH', 'k'); URL_DECODE(s)`,
  },
};
