import { type DataStream, tumbling } from 'millrace';

export interface Order {
  readonly time: Date;
  readonly shop: string;
  readonly cents: number;
}

export interface Revenue {
  readonly shop: string;
  readonly hour: Date;
  readonly cents: number;
}

/** What each shop has sold in each hour. An order may arrive up to five minutes out of order. */
export function hourlyRevenue(orders: DataStream<Order>): DataStream<Revenue> {
  return orders
    .assignTimestamps((order) => order.time.getTime(), { outOfOrderness: '5m' })
    .keyBy('shop')
    .window(tumbling('1h'))
    .aggregate({ create: () => 0, add: (sum, order) => sum + order.cents }, (cents, { key, start }) => ({
      shop: key,
      hour: new Date(start),
      cents,
    }))
    .uid('hourly-revenue');
}
