import type { Group } from './group.ts';

export const MIXTURES: Record<string, Group> = {
  'mixed types': {
    columns:
      'i INT, s STRING, d DECIMAL(5,2), x DOUBLE, f FLOAT, t0 TIMESTAMP(0), l TIMESTAMP_LTZ(3), t3 TIMESTAMP(3), b BIGINT, w DECIMAL(38,18), bo BOOLEAN',
    rows: [
      [
        7,
        '1.5',
        '1.50',
        1,
        0.1,
        '2024-01-01 00:00:00',
        new Date('2024-03-31T12:00:00Z'),
        '2024-02-15 10:00:00',
        5n,
        '12345678901234567890.123456789012345678',
        true,
      ],
      [
        -3,
        'a b',
        '-0.01',
        1e21,
        1e10,
        '2024-01-01 00:00:01',
        new Date('2024-12-31T16:00:00Z'),
        '2024-12-31 23:59:59.999',
        -1700000000123n,
        '0.000000000000000001',
        false,
      ],
    ],
    timeZone: 'Asia/Shanghai',
    expressions: `
      x IN ('1', '2'); d IN ('1.5', '2'); i IN ('7'); t0 = '2024-01-01 00:00:00.5'; t0 < '2024-01-01 00:00:00.5';
      l = '2024-03-31 20:00:00'; l > '2024-03-31 15:00:00'; f = 0.1; f IN (0.1, 2); f * 2.0; f * 2; f + b; w / 7;
      1 / w; w * d; w / d; w + b; CAST(b AS DECIMAL(38, 18)) / 3; i / 2.0; 100.0 * i / b; i * 1.0 / 3;
      ROUND(100.0 * i / b, 2); ROUND(CAST(i AS DOUBLE) / 3, 2); 0.5 * 0.5; 0.00 + i; .5 * i; 1e2 * d; FLOOR(b / 1000);
      FLOOR(i / 2.0); POWER(i, 2); MOD(b, 7); MOD(d, 0.4); i % 2 = 0; -d * -1; CAST(f AS STRING); CAST(x AS STRING);
      CAST(x AS DECIMAL(38, 2)); CAST(bo AS STRING); CAST(bo AS CHAR(1)); CAST(w AS STRING);
      CAST(CAST(w AS DOUBLE) AS STRING); CAST(d AS DECIMAL(2, 2)); TO_TIMESTAMP(FROM_UNIXTIME(b / 1000));
      TO_TIMESTAMP_LTZ(b, 3); CAST(TO_TIMESTAMP_LTZ(b, 3) AS TIMESTAMP(3)); DATE_FORMAT(l, 'yyyy-MM-dd');
      UNIX_TIMESTAMP(CAST(l AS STRING)); TIMESTAMPDIFF(SECOND, t3, t0); TIMESTAMPDIFF(DAY, t0, t3);
      TIMESTAMPDIFF(MONTH, t0, t3); TIMESTAMPADD(SECOND, b, t3); TIMESTAMPADD(DAY, i, CAST(t3 AS DATE));
      EXTRACT(EPOCH FROM l); EXTRACT(MILLISECOND FROM t3); CEIL(t3 TO SECOND); CEIL(t3 TO WEEK); CEIL(t3 TO QUARTER);
      CEIL(l TO HOUR); CAST(t3 AS TIMESTAMP(1)); CASE WHEN bo THEN 'a' WHEN i < 0 THEN 'long' ELSE 'xy' END || '|';
      CASE s WHEN '1.5' THEN 1 END; NULLIF(d, 1.5); NULLIF(b, 5); COALESCE(NULL, s); IFNULL(d, 0); IFNULL(s, 'x');
      IF(bo, t3, t0); IF(bo, 'a', s); IF(bo, d, x); UPPER(s) LIKE 'A%'; CONCAT_WS(',', s, CAST(NULL AS STRING));
      LPAD(CAST(i AS STRING), 3, '0'); TRIM('' FROM s); ARRAY['a', NULL]; ARRAY[i, b, d]; MAP['k', d, 'j', i]['j'];
      ROW(i, 'a') = ROW(7, 'a'); JSON_OBJECT('t' VALUE t3, 'l' VALUE l, 'd' VALUE d, 'w' VALUE w); JSON_STRING(t0);
      GREATEST(s, 'b'); LEAST(t3, t0); bo IN (TRUE); bo > FALSE; SIGN(w); TRUNCATE(f, 0); ROUND(b, -20); ROUND(x, 400);
      ROUND(x, -21)`,
  },
};
