// Places made-up orders, and later ships, cancels or deletes them. Now and then a customer moves.

import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createEnvironment } from 'millrace';
import { mysqlSink } from 'millrace/mysql';
import { postgresSink } from 'millrace/postgres';
import { pick } from '../made-up.ts';

const CUSTOMERS = 200;
const REGIONS = ['North', 'North', 'North', 'East', 'East', 'South', 'South', 'West', 'Overseas'];

const env = createEnvironment();
const url = env.parameters.string('database', 'postgres://millrace@localhost/shop');
const gap = 1000 / env.parameters.number('per-second', 10);
const sink = url.startsWith('postgres') ? postgresSink : mysqlSink;

interface Order {
  id: number;
  customer_id: number;
  amount: number;
  status: string;
}

async function* orders(): AsyncGenerator<Order> {
  const open: Order[] = [];
  for (let id = Date.now() * 1000; ; id++) {
    const order = { id, customer_id: randomInt(CUSTOMERS), amount: randomInt(100, 20_000) / 100, status: 'placed' };
    open.push(order);
    yield order;
    if (open.length > 20)
      yield { ...open.shift()!, status: pick(['shipped', 'shipped', 'shipped', 'cancelled', 'deleted']) };
    await sleep(gap);
  }
}

async function* customers(): AsyncGenerator<{ id: number; region: string }> {
  for (let id = 0; id < CUSTOMERS; id++) yield { id, region: pick(REGIONS) };
  for (;;) yield await sleep(20 * gap, { id: randomInt(CUSTOMERS), region: pick(REGIONS) });
}

const atOnce = { url, mode: 'upsert', guarantee: 'at-least-once' } as const;
env.fromIterable(customers).sinkTo(sink({ ...atOnce, table: 'customers' }));
env
  .fromIterable(orders)
  .sinkTo(sink<Order>({ ...atOnce, table: 'orders', isDelete: ({ status }) => status === 'deleted' }));

await env.execute('Generate orders');
