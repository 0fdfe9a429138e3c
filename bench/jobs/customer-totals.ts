import { type DataStream, globalWindow } from 'millrace';
import { hashText, mix } from './hash.ts';
import { checksumSink } from './measure.ts';

/** The columns of generate-orders.ts that the jobs use. Flink's readers, too, are told to pass over the others. */
export const COLUMNS = {
  customer: 'string',
  country: 'string',
  quantity: 'integer',
  price: 'number',
  paid: 'boolean',
} as const;

export interface Order {
  customer: string;
  country: string;
  quantity: number;
  price: number;
  paid: boolean;
}

interface Totals {
  customer: string;
  orders: number;
  items: number;
  dearest: number;
}

const add = (a: Totals, b: Totals): Totals => ({
  customer: a.customer,
  orders: a.orders + b.orders,
  items: a.items + b.items,
  dearest: Math.max(a.dearest, b.dearest),
});

/** For each customer, once the input has ended: the paid orders from abroad, their items, and the highest price. */
export function customerTotals(orders: DataStream<Order>, mode: string): void {
  const single = orders
    .filter((order) => order.paid && order.country !== 'US')
    .map(({ customer, quantity, price }) => ({ customer, orders: 1, items: quantity, dearest: price }));
  const totals =
    mode === 'batch'
      ? single.groupBy('customer').reduce(add)
      : single.keyBy('customer').window(globalWindow()).reduce(add);
  totals.sinkTo(
    checksumSink(({ customer, orders, items, dearest }) =>
      mix(mix(mix(hashText(customer), orders), items), Math.round(dearest * 100)),
    ),
  );
}
