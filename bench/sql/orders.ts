// Everyday queries over the orders of generate-orders.ts, as JSON.

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { draw } from '../jobs/hash.ts';
import type { SqlCase } from './case.ts';

/** As many as there are among the orders. */
const CUSTOMERS = 50_000;

/** Writes the customers into `scratch`. */
export function orderTables(orders: string, scratch: string): string[] {
  const customers = join(scratch, 'customers.json');
  const customer = (id: number): string =>
    `${JSON.stringify({ customer: `customer-${id}`, segment: `segment-${draw(1, id, 200)}` })}\n`;
  writeFileSync(customers, Array.from({ length: CUSTOMERS }, (_, id) => customer(id)).join(''));
  const json = (path: string): string =>
    `WITH ('connector' = 'filesystem', 'path' = '${path}', 'format' = 'json', 'json.timestamp-format.standard' = 'ISO-8601')`;
  const columns =
    'id BIGINT, customer STRING, country STRING, product STRING, quantity INT, price DOUBLE, paid BOOLEAN';
  return [
    // Flink reads and parses a table's time even for a query that does not use it.
    `CREATE TEMPORARY TABLE orders (${columns}) ${json(orders)}`,
    `CREATE TEMPORARY TABLE timed_orders (${columns}, placed TIMESTAMP_LTZ(3), WATERMARK FOR placed AS placed - INTERVAL '5' SECOND) ${json(orders)}`,
    `CREATE TEMPORARY TABLE customers (customer STRING, segment STRING) ${json(customers)}`,
  ];
}

export const ORDER_QUERIES: Readonly<Record<string, SqlCase>> = {
  filter: { query: "SELECT id, customer, product, quantity * price FROM orders WHERE price > 400 AND country <> 'US'" },
  hop: {
    query: `SELECT window_start, product, COUNT(*), SUM(quantity), MAX(price)
      FROM TABLE(HOP(TABLE timed_orders, DESCRIPTOR(placed), INTERVAL '5' MINUTE, INTERVAL '1' HOUR))
      GROUP BY window_start, window_end, product`,
  },
  distinct: { query: 'SELECT product, COUNT(DISTINCT customer), COUNT(*) FROM orders GROUP BY product' },
  join: { query: 'SELECT o.id, o.quantity, c.segment FROM orders o JOIN customers c ON o.customer = c.customer' },
  'top-n': {
    query: `SELECT customer, id, price, place FROM
      (SELECT *, ROW_NUMBER() OVER (PARTITION BY customer ORDER BY price DESC, id) AS place FROM orders) WHERE place <= 3`,
  },
  session: {
    query: `SELECT customer, window_start, window_end, COUNT(*), SUM(quantity)
      FROM TABLE(SESSION(TABLE timed_orders PARTITION BY customer, DESCRIPTOR(placed), INTERVAL '2' HOUR))
      GROUP BY customer, window_start, window_end`,
  },
};
