import { testStream } from 'millrace/testing';
import { expect, onTestFinished, test } from 'vitest';
import { hourlyRevenue } from './revenue.ts';

const at = (time: string) => new Date(`2025-03-01T${time}Z`);

test('an hour is reported five minutes after its end, with the orders that came out of order', async () => {
  const t = await testStream(hourlyRevenue, { inputs: [{ timestamps: false }] });
  onTestFinished(t.close);

  await t.push({ time: at('09:10'), shop: 'north', cents: 500 });
  await t.push({ time: at('10:02'), shop: 'north', cents: 100 });
  await t.push({ time: at('09:59'), shop: 'north', cents: 250 });
  expect(t.output.take()).toEqual([]);

  await t.push({ time: at('10:06'), shop: 'south', cents: 900 });
  expect(t.output.take()).toEqual([{ shop: 'north', hour: at('09:00'), cents: 750 }]);
});
