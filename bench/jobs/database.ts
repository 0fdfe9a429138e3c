import { createEnvironment, Decimal } from 'millrace';
import { mysqlSink, mysqlSource } from 'millrace/mysql';
import { postgresSink, postgresSource } from 'millrace/postgres';
import { draw, mix } from './hash.ts';
import { checksumSink, executeTimed } from './measure.ts';

const START = Date.UTC(2024, 0, 1);
const WAYS = {
  'exactly-once': {},
  'at-least-once': { guarantee: 'at-least-once' },
  upsert: { mode: 'upsert' },
  'upsert-at-once': { mode: 'upsert', guarantee: 'at-least-once' },
} as const;

interface Order {
  id: bigint;
  customer: string;
  quantity: number;
  amount: Decimal;
  placed: Date;
}

const env = createEnvironment();
/** So that an upsert has something to change. */
const extra = env.parameters.number('extra');

function orderOf(id: number): Order {
  return {
    id: BigInt(id),
    customer: `customer-${draw(1, id, 100_000)}`,
    quantity: draw(2, id, 100) + extra,
    amount: new Decimal(BigInt(draw(3, id, 1_000_000)), 2),
    placed: new Date(START + 37 * id),
  };
}

const [url, way] = [env.parameters.string('url'), env.parameters.string('way')];
const [source, sink] = url.startsWith('mysql') ? [mysqlSource, mysqlSink] : [postgresSource, postgresSink];
if (way === 'scan') {
  const digest = ({ id, customer, quantity, amount, placed }: Order): number =>
    mix(mix(Number(id), customer.length + quantity), Number(amount.unscaled) + placed.getTime() - START);
  env.fromSource(source<Order>({ url, table: 'orders' })).sinkTo(checksumSink(digest));
} else {
  env
    .fromSequence(1, env.parameters.number('size'))
    .map(orderOf)
    .sinkTo(sink<Order>({ url, table: 'orders', ...WAYS[way as keyof typeof WAYS] }));
}
await executeTimed(env);
