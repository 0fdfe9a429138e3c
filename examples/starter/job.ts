import { createEnvironment, fileSource, json } from 'millrace';
import { hourlyRevenue } from './revenue.ts';

const env = createEnvironment();
const format = json({ columns: { time: 'timestamp', shop: 'string', cents: 'integer' } });

// With `watch: true`, the job goes on, and reads each file that you add.
const orders = env.fromSource(fileSource({ path: 'data', format })).uid('orders');
hourlyRevenue(orders).print();

await env.execute('Hourly revenue');
