import type { Group } from './group.ts';

const MOMENTS = {
  columns:
    'd DATE, t TIME, ts TIMESTAMP(3), fine TIMESTAMP(9), l TIMESTAMP_LTZ(3), other TIMESTAMP(3), n INT, b BIGINT',
  rows: [
    [
      '2024-02-29',
      '08:05:09',
      '2024-01-31 13:45:30.123',
      '2024-01-31 13:45:30.123456789',
      new Date('2024-07-01T22:30:15.500Z'),
      '2024-02-29 13:45:30',
      1,
      1709210096789n,
    ],
    [
      '2021-01-03',
      '00:00:00',
      '2021-01-01 00:00:00',
      '2021-01-01 00:00:00.100000001',
      new Date('2021-01-14T23:00:00Z'),
      '2019-12-31 23:59:59.999',
      -13,
      0n,
    ],
    [
      '2024-12-30',
      '23:59:59',
      '2024-03-31 02:30:00.05',
      '1999-12-31 23:59:59.999999999',
      new Date('2024-02-10T01:00:00Z'),
      '2024-03-31 02:30:00.05',
      25,
      1711846800n,
    ],
    [
      '2000-08-15',
      '12:00:00',
      '2024-10-27 02:30:00',
      '2262-05-05 12:00:00',
      new Date('2024-08-27T00:30:00Z'),
      '2030-06-15 00:00:00',
      0,
      -86399n,
    ],
  ],
  timeZone: 'Europe/Berlin',
};

const UNITS = ['YEAR', 'QUARTER', 'MONTH', 'WEEK', 'DAY', 'HOUR', 'MINUTE', 'SECOND'];
const OTHER_PARTS = ['MILLENNIUM', 'CENTURY', 'DECADE', 'ISOYEAR', 'DOY', 'DOW', 'ISODOW', 'EPOCH', 'MILLISECOND'];
const forEach = (units: string[], template: string) => units.map((unit) => template.replaceAll('#', unit)).join('; ');

export const TIMES: Record<string, Group> = {
  'parts of times': {
    ...MOMENTS,
    expressions: `
      ${forEach([...UNITS, ...OTHER_PARTS], 'EXTRACT(# FROM ts); EXTRACT(# FROM l)')};
      ${forEach(['MICROSECOND', 'NANOSECOND'], 'EXTRACT(# FROM fine)')};
      ${forEach(['YEAR', 'WEEK', 'ISOYEAR', 'DOW', 'EPOCH', 'HOUR'], 'EXTRACT(# FROM d)')};
      YEAR(d); QUARTER(d); MONTH(ts); WEEK(d); DAYOFYEAR(d); DAYOFMONTH(l); DAYOFWEEK(d); HOUR(t); MINUTE(t); SECOND(ts); HOUR(l);
      EXTRACT(DAY FROM INTERVAL '3 04:05:06' DAY TO SECOND); EXTRACT(MINUTE FROM n * INTERVAL '7' MINUTE);
      EXTRACT(MONTH FROM INTERVAL '2-10' YEAR TO MONTH); EXTRACT(YEAR FROM n * INTERVAL '1' MONTH);
      ${forEach(UNITS, 'FLOOR(ts TO #)')}; ${forEach(['YEAR', 'DAY', 'HOUR', 'MINUTE', 'SECOND'], 'CEIL(ts TO #)')};
      ${forEach(['DECADE', 'CENTURY', 'MILLENNIUM', 'MONTH', 'WEEK'], 'FLOOR(d TO #)')}; CEIL(d TO MONTH); CEIL(d TO WEEK);
      FLOOR(l TO DAY); FLOOR(l TO HOUR); FLOOR(l TO MONTH); CEIL(l TO DAY); FLOOR(t TO HOUR); FLOOR(fine TO MILLISECOND);
      CEIL(fine TO MILLISECOND)`,
  },
  'arithmetic of times': {
    ...MOMENTS,
    expressions: `
      ts + INTERVAL '1' DAY; ts - INTERVAL '90' MINUTE; INTERVAL '1' HOUR + ts; ts + INTERVAL '1' MONTH; ts - INTERVAL '1-1' YEAR TO MONTH;
      ts + INTERVAL '0.005' SECOND; fine + INTERVAL '1' SECOND; fine - INTERVAL '2' MONTH; l + INTERVAL '1' DAY; l + INTERVAL '1' MONTH;
      d + INTERVAL '1' DAY; d - INTERVAL '1' YEAR; d + INTERVAL '25' HOUR; d - INTERVAL '1' SECOND; t + INTERVAL '2' HOUR;
      t - INTERVAL '1' SECOND; ts + n * INTERVAL '1' HOUR; d + INTERVAL '1' DAY * n; d + n * INTERVAL '1' MONTH;
      CAST(ts AS TIMESTAMP(0)) + INTERVAL '1' SECOND; INTERVAL '1' DAY + INTERVAL '2' HOUR; -INTERVAL '1' MONTH;
      CAST(n * INTERVAL '1 02:03:04.5' DAY TO SECOND AS STRING); CAST(n * INTERVAL '1' MONTH AS STRING); TIMESTAMPADD(MILLISECOND, n, ts);
      ${forEach(UNITS, 'TIMESTAMPADD(#, n, ts); TIMESTAMPDIFF(#, ts, other)')};
      ${forEach(['YEAR', 'DAY', 'HOUR'], 'TIMESTAMPADD(#, n, d); TIMESTAMPDIFF(#, d, ts)')};
      (ts - TIMESTAMP '2023-01-01 00:00:00') HOUR; (TIMESTAMP '2024-03-10 00:00:00' - TIMESTAMP '2023-01-01 00:00:00') MONTH;
      TIMESTAMPADD(MINUTE, n, t); TIMESTAMPADD(DAY, 1, l); TIMESTAMPDIFF(DAY, d, DATE '2024-01-01');
      TIMESTAMPDIFF(HOUR, l, CAST(ts AS TIMESTAMP_LTZ(3))); TIMESTAMPDIFF(MINUTE, t, TIME '12:00:00');
      (ts, other) OVERLAPS (TIMESTAMP '2024-02-01 00:00:00', INTERVAL '60' DAY); (t, INTERVAL '1' HOUR) OVERLAPS (TIME '09:00:00', TIME '12:00:00');
      ts < other; ts = fine; ts <= fine; ts > l; d = DATE '2024-02-29'; d > '2024-01-01'; ts = '2021-01-01 00:00:00';
      ts >= '2024-03-31'; t < TIME '12:00:00'; t = '12:00:00'; l < TIMESTAMP '2024-07-02 00:00:00';
      ts BETWEEN other - INTERVAL '30' DAY AND other; d IN (DATE '2021-01-03', DATE '2000-08-15'); GREATEST(ts, other); COALESCE(ts, fine)`,
  },
  'conversions of times': {
    ...MOMENTS,
    expressions: `
      ${forEach(['d', 't', 'ts', 'fine', 'l'], 'CAST(# AS STRING); CAST(# AS TIMESTAMP(3)); CAST(# AS TIMESTAMP_LTZ(6))')};
      CAST(ts AS DATE); CAST(l AS DATE); CAST(ts AS TIME); CAST(l AS TIME(3)); CAST(fine AS TIMESTAMP(5)); CAST(ts AS TIMESTAMP(0));
      CAST(CAST(ts AS TIME(3)) AS STRING); CAST(CAST(ts AS TIMESTAMP(0)) AS STRING); CAST(ts AS VARCHAR(10));
      DATE '2024-02-29'; TIME '08:05:09.5'; TIMESTAMP '2024-02-29 08:05:09'; TIMESTAMP '2024-02-29 08:05:09.1234';
      DATE_FORMAT(ts, 'yyyy-MM-dd'); DATE_FORMAT(ts, 'HH:mm'); DATE_FORMAT(l, 'yyyy-MM-dd HH:mm:ss.SSS'); DATE_FORMAT(fine, 'S SSSSSS n');
      DATE_FORMAT(ts, 'yy M d H m s D Q QQQ'); DATE_FORMAT(ts, 'EEE, EEEE, MMM MMMM ''at'' h:mm a, k K ''''');
      DATE_FORMAT(other, 'YYYY ww W e u G A [yyyyMMdd]'); DATE_FORMAT(ts, CASE WHEN n > 0 THEN 'yyyy' ELSE 'MM' END);
      FROM_UNIXTIME(b / 1000); FROM_UNIXTIME(n); FROM_UNIXTIME(b / 1000, 'yyyyMMdd hh a S u EEE Z XXX X'); UNIX_TIMESTAMP(CAST(ts AS STRING));
      UNIX_TIMESTAMP('2024-03-05 08:05:09.5 +0800', 'yyyy-MM-dd HH:mm:ss.S Z'); UNIX_TIMESTAMP('5 mar 24 1:05 pm', 'd MMM yy h:mm a');
      TO_DATE(DATE_FORMAT(ts, 'yyyyMMdd'), 'yyyyMMdd'); TO_DATE('32/01/2024', 'dd/MM/yyyy');
      TO_TIMESTAMP(DATE_FORMAT(ts, 'yyyyMMddHHmmss'), 'yyyyMMddHHmmss'); TO_TIMESTAMP(CAST(fine AS STRING));
      TO_TIMESTAMP(DATE_FORMAT(ts, 'EEE d MMM yy hh:mm a'), 'EEE d MMM yy hh:mm a'); TO_TIMESTAMP('2024-060', 'yyyy-DDD');
      TO_TIMESTAMP('2024-03-05T08:05:09.123+02:00', 'yyyy-MM-dd''T''HH:mm:ss.SSSXXX'); TO_TIMESTAMP('03:15', 'hh:mm');
      TO_TIMESTAMP_LTZ(b, 3); TO_TIMESTAMP_LTZ(b, 0); TO_TIMESTAMP_LTZ(b); TO_TIMESTAMP_LTZ(b, 6); TO_TIMESTAMP_LTZ(n * 1.5e0, 0);
      TO_TIMESTAMP_LTZ(n * 1.5, 0); TO_TIMESTAMP_LTZ(CAST(ts AS STRING)); TO_TIMESTAMP_LTZ(DATE_FORMAT(ts, 'dd.MM.yyyy HH'), 'dd.MM.yyyy HH');
      TO_TIMESTAMP_LTZ(CAST(ts AS STRING), 'yyyy-MM-dd HH:mm:ss.SSS', 'Europe/Berlin');
      TO_TIMESTAMP_LTZ(CAST(fine AS STRING), 'yyyy-MM-dd HH:mm:ss.SSSSSSSSS', '+08:00');
      CONVERT_TZ(CAST(ts AS STRING), 'Asia/Tokyo', 'GMT-03:30'); CONVERT_TZ(CAST(ts AS STRING), 'America/Los_Angeles', 'UTC');
      ${forEach(['NOW()', 'CURRENT_TIMESTAMP', 'CURRENT_ROW_TIMESTAMP()', 'LOCALTIMESTAMP'], 'TYPEOF(#); YEAR(#) > 2024')};
      ${forEach(['CURRENT_DATE', 'CURRENT_TIME', 'LOCALTIME'], 'TYPEOF(#)')}; YEAR(PROCTIME()) > 2024; UNIX_TIMESTAMP() > 1700000000`,
  },
  watermarks: {
    columns:
      "ts TIMESTAMP(3), rowtime AS COALESCE(ts, TIMESTAMP '2024-01-01 00:00:00'), WATERMARK FOR rowtime AS rowtime",
    rows: [[null]],
    expressions: 'COALESCE(CURRENT_WATERMARK(rowtime), rowtime) <= rowtime',
  },
};
