import { expect, test } from 'vitest';
import { timeOf } from '../../job/results/values.ts';
import { chartValueOf, kindOf, labelOf, sortKeyOf } from './cells.ts';

test.each([
  ['BIGINT NOT NULL', [null, '-10', '-9', '9007199254740992', '9007199254740993']],
  ['DECIMAL(38, 2)', [null, '-1.50', '-0.05', '0.00', '100000000000000000000.01', '100000000000000000000.02']],
  ['DOUBLE', [null, '-1.0E10', '1.0E-5', '2.5', 'NaN']],
])('values of %s sort by number', (type, cells) => {
  const keys = cells.map((cell) => sortKeyOf(kindOf(type), cell));
  expect(keys.slice(1).map((key, index) => keys[index] < key)).not.toContain(false);
});

test.each([
  ['INT', '-7', -7],
  ['BIGINT', '9007199254740993', { $bigint: '9007199254740993' }],
  ['DECIMAL(38, 18)', '12.500000000000000000', 12.5],
  ['DECIMAL(38, 18)', '12.500000000000000001', { $decimal: '12.500000000000000001' }],
  ['DOUBLE', 'Infinity', { $number: 'Infinity' }],
  ['INTERVAL DAY(2)', '+1', '+1'],
  ['STRING', '7', '7'],
  ['INT', null, null],
])('a chart takes the %s %s as %j', (type, cell, value) => {
  expect(chartValueOf(kindOf(type), cell)).toEqual(value);
});

test('the first of several numbers is the key of a chart, unless the times differ', () => {
  const at = (...times: string[]) => times.map((time, index) => ({ cells: [time, String(index), '7'] }));
  expect(labelOf(['time', 'exact', 'exact'], at('2024-05-06', '2024-05-06'))).toBe(1);
  expect(labelOf(['time', 'exact', 'exact'], at('2024-05-06', '2024-05-07'))).toBeUndefined();
  expect(labelOf(['text', 'exact', 'exact'], at('a', 'a'))).toBeUndefined();
});

test("dates and timestamps are drawn where the browser's clock reads the same", () => {
  expect(timeOf(chartValueOf(kindOf('DATE'), '2024-05-06'))).toBe(new Date(2024, 4, 6).getTime());
  const time = timeOf(chartValueOf(kindOf('TIMESTAMP_LTZ(6)'), '2024-05-06 07:08:09.123000'));
  expect(time).toBe(new Date(2024, 4, 6, 7, 8, 9, 123).getTime());
});
