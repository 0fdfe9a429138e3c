// The questions of Nexmark (Tucker, Tufte, Papadimos and Maier), with those that Apache Beam and Flink's suite added.

import type { SqlCase } from './case.ts';

export const EVENT_COLUMNS = `event_type INT,
  person ROW<id BIGINT, name STRING, emailAddress STRING, creditCard STRING, city STRING, \`state\` STRING,
    \`dateTime\` TIMESTAMP(3), extra STRING>,
  auction ROW<id BIGINT, itemName STRING, description STRING, initialBid BIGINT, reserve BIGINT,
    \`dateTime\` TIMESTAMP(3), expires TIMESTAMP(3), seller BIGINT, category BIGINT, extra STRING>,
  bid ROW<auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, \`dateTime\` TIMESTAMP(3), extra STRING>,
  ts AS CASE event_type WHEN 0 THEN person.\`dateTime\` WHEN 1 THEN auction.\`dateTime\` ELSE bid.\`dateTime\` END,
  WATERMARK FOR ts AS ts - INTERVAL '4' SECOND`;

const view = (name: string, type: number, columns: string): string =>
  `SELECT ${columns.replace(/\w+/g, `e.${name}.\`$&\``)}, ts, e.${name}.extra FROM events e WHERE event_type = ${type}`;

export const NEXMARK_VIEWS = {
  person: view('person', 0, 'id, name, emailAddress, creditCard, city, state'),
  auction: view('auction', 1, 'id, itemName, description, initialBid, reserve, expires, seller, category'),
  bid: view('bid', 2, 'auction, bidder, price, channel, url'),
  arriving_bid: 'SELECT *, PROCTIME() AS arrival FROM bid',
};

export function nexmarkTables(folder: string): string[] {
  const files = (path: string, format: string): string =>
    `WITH ('connector' = 'filesystem', 'path' = '${folder}/${path}', 'format' = '${format}')`;
  return [
    `CREATE TEMPORARY TABLE events (${EVENT_COLUMNS}) ${files('events', 'json')}`,
    `CREATE TEMPORARY TABLE side_input (id BIGINT, label STRING) ${files('side-input.csv', 'csv')}`,
    ...Object.entries(NEXMARK_VIEWS).map(([name, query]) => `CREATE TEMPORARY VIEW ${name} AS ${query}`),
  ];
}

const TEN_SECONDS = "INTERVAL '10' SECOND";
const DAY = "DATE_FORMAT(ts, 'yyyy-MM-dd')";
const PRICE_BANDS = ['price < 10000', 'price >= 10000 AND price < 1000000', 'price >= 1000000'];
const TIMELY_BIDS = 'auction a, bid b WHERE a.id = b.auction AND b.ts BETWEEN a.ts AND a.expires';
const BIDS_PER_HOP = `(SELECT auction, COUNT(*) AS bids, window_start AS opens, window_end AS closes
  FROM TABLE(HOP(TABLE bid, DESCRIPTOR(ts), INTERVAL '2' SECOND, ${TEN_SECONDS})) GROUP BY auction, window_start, window_end)`;
const CHANNEL_IN_URL = "REGEXP_EXTRACT(url, '(&|^)channel_id=([^&]*)', 2)";

const tumbling = (table: string, time = 'ts'): string =>
  `TABLE(TUMBLE(TABLE ${table}, DESCRIPTOR(${time}), ${TEN_SECONDS}))`;
const byPriceBand = (...counted: string[]): string =>
  counted
    .flatMap((what) => [`COUNT(${what})`, ...PRICE_BANDS.map((band) => `COUNT(${what}) FILTER (WHERE ${band})`)])
    .join(', ');

export const NEXMARK: Readonly<Record<string, SqlCase>> = {
  q0: { query: 'SELECT auction, bidder, price, ts, extra FROM bid' },
  q1: { query: 'SELECT auction, bidder, 0.908 * price AS euros, ts, extra FROM bid' },
  q2: { query: 'SELECT auction, price FROM bid WHERE MOD(auction, 123) = 0' },
  q3: {
    query: `SELECT p.name, p.city, p.\`state\`, a.id FROM auction a JOIN person p ON a.seller = p.id
      WHERE a.category = 10 AND p.\`state\` IN ('OR', 'ID', 'CA')`,
  },
  q4: {
    query: `SELECT category, AVG(highest) FROM
      (SELECT a.category, MAX(b.price) AS highest FROM ${TIMELY_BIDS} GROUP BY a.id, a.category) GROUP BY category`,
  },
  q5: {
    query: `SELECT counted.auction, counted.bids FROM ${BIDS_PER_HOP} counted
      JOIN (SELECT MAX(bids) AS most, opens, closes FROM ${BIDS_PER_HOP} GROUP BY opens, closes) best
      ON counted.opens = best.opens AND counted.closes = best.closes AND counted.bids >= best.most`,
  },
  q6: {
    query: `SELECT seller, AVG(price) OVER (PARTITION BY seller ORDER BY ts ROWS BETWEEN 10 PRECEDING AND CURRENT ROW)
      FROM (SELECT a.seller, b.price, b.ts, ROW_NUMBER() OVER (PARTITION BY a.id, a.seller ORDER BY b.price DESC) AS place
        FROM ${TIMELY_BIDS}) WHERE place = 1`,
    onFlink: null,
  },
  q7: {
    query: `SELECT b.auction, b.price, b.bidder, b.ts, b.extra FROM bid b
      JOIN (SELECT MAX(price) AS highest, window_end AS closes FROM ${tumbling('bid')} GROUP BY window_start, window_end) w
      ON b.price = w.highest WHERE b.ts BETWEEN w.closes - ${TEN_SECONDS} AND w.closes`,
  },
  q8: {
    query: `SELECT p.id, p.name, p.window_start FROM
      (SELECT id, name, window_start, window_end FROM ${tumbling('person')} GROUP BY id, name, window_start, window_end) p
      JOIN (SELECT seller, window_start, window_end FROM ${tumbling('auction')} GROUP BY seller, window_start, window_end) a
      ON p.id = a.seller AND p.window_start = a.window_start AND p.window_end = a.window_end`,
  },
  q9: {
    query: `SELECT id, itemName, description, initialBid, reserve, ts, expires, seller, category, extra,
        auction, bidder, price, bid_ts, bid_extra
      FROM (SELECT a.*, b.auction, b.bidder, b.price, b.ts AS bid_ts, b.extra AS bid_extra,
        ROW_NUMBER() OVER (PARTITION BY a.id ORDER BY b.price DESC, b.ts) AS place FROM ${TIMELY_BIDS}) WHERE place <= 1`,
  },
  q10: {
    query: `SELECT auction, bidder, price, ts, extra, ${DAY} AS dt, DATE_FORMAT(ts, 'HH:mm') AS hm FROM bid`,
    into: `(auction BIGINT, bidder BIGINT, price BIGINT, ts TIMESTAMP(3), extra STRING, dt STRING, hm STRING)
      PARTITIONED BY (dt, hm) WITH ('connector' = 'filesystem', 'path' = '\${OUTPUT}', 'format' = 'csv')`,
  },
  q11: {
    query: `SELECT bidder, COUNT(*), SESSION_START(ts, ${TEN_SECONDS}), SESSION_END(ts, ${TEN_SECONDS})
      FROM bid GROUP BY bidder, SESSION(ts, ${TEN_SECONDS})`,
  },
  q12: {
    query: `SELECT bidder, COUNT(*), window_start, window_end FROM ${tumbling('arriving_bid', 'arrival')}
      GROUP BY bidder, window_start, window_end`,
    goesByClock: true,
  },
  q13: {
    query: `SELECT b.auction, b.bidder, b.price, b.ts, s.label FROM arriving_bid b
      JOIN side_input FOR SYSTEM_TIME AS OF b.arrival AS s ON MOD(b.auction, 10000) = s.id`,
    // Flink 2 has no lookup in a file.
    onFlink:
      'SELECT b.auction, b.bidder, b.price, b.ts, s.label FROM bid b JOIN side_input s ON MOD(b.auction, 10000) = s.id',
  },
  q14: {
    query: `SELECT auction, bidder, 0.908 * price AS euros,
        CASE WHEN HOUR(ts) BETWEEN 8 AND 18 THEN 'dayTime' WHEN HOUR(ts) <= 6 OR HOUR(ts) >= 20 THEN 'nightTime' ELSE 'otherTime' END,
        ts, extra, count_char(extra, 'c')
      FROM bid WHERE 0.908 * price > 1000000 AND 0.908 * price < 50000000`,
  },
  q15: { query: `SELECT ${DAY}, ${byPriceBand('*', 'DISTINCT bidder', 'DISTINCT auction')} FROM bid GROUP BY ${DAY}` },
  q16: {
    query: `SELECT channel, ${DAY}, MAX(DATE_FORMAT(ts, 'HH:mm')), ${byPriceBand('*', 'DISTINCT bidder', 'DISTINCT auction')}
      FROM bid GROUP BY channel, ${DAY}`,
  },
  q17: {
    query: `SELECT auction, ${DAY}, ${byPriceBand('*')}, MIN(price), MAX(price), AVG(price), SUM(price)
      FROM bid GROUP BY auction, ${DAY}`,
  },
  q18: {
    query: `SELECT auction, bidder, price, channel, url, ts, extra FROM
      (SELECT *, ROW_NUMBER() OVER (PARTITION BY bidder, auction ORDER BY ts DESC) AS place FROM bid) WHERE place <= 1`,
  },
  q19: {
    query:
      'SELECT * FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY auction ORDER BY price DESC) AS place FROM bid) WHERE place <= 10',
  },
  q20: {
    query: `SELECT auction, bidder, price, channel, url, b.ts, b.extra, itemName, description, initialBid, reserve,
        CAST(a.ts AS TIMESTAMP(3)) AS opened, expires, seller, category, a.extra AS item_extra
      FROM bid b JOIN auction a ON b.auction = a.id WHERE a.category = 10`,
  },
  q21: {
    query: `SELECT auction, bidder, price, channel,
        CASE LOWER(channel) WHEN 'apple' THEN '0' WHEN 'google' THEN '1' WHEN 'facebook' THEN '2' WHEN 'baidu' THEN '3'
          ELSE ${CHANNEL_IN_URL} END
      FROM bid WHERE ${CHANNEL_IN_URL} IS NOT NULL OR LOWER(channel) IN ('apple', 'google', 'facebook', 'baidu')`,
  },
  q22: {
    query: `SELECT auction, bidder, price, channel, ${[3, 4, 5].map((part) => `SPLIT_INDEX(url, '/', ${part})`).join(', ')} FROM bid`,
  },
};
