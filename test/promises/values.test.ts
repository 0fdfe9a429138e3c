import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { registerClass, tumbling } from '../../src/index.ts';
import { run } from '../test-support/jobs.ts';
import { Money, values } from '../test-support/values.ts';

/** Shows prototypes, field order, -0 and every code unit. */
const exactly = (value: unknown) => inspect(value, { depth: null, maxArrayLength: null, maxStringLength: null });

const streams = fc.oneof(
  fc.array(values, { maxLength: 40, size: 'max' }),
  fc.array(fc.record({ id: fc.integer(), payload: values }, { noNullPrototype: true }), { maxLength: 40, size: 'max' }),
);

test('any value survives an exchange, whatever came before it', async () => {
  await fc.assert(
    fc.asyncProperty(streams, async (records) => {
      const { output } = await run((env) =>
        env
          .fromSequence(0, records.length)
          .flatMap((i) => records.slice(i, i + 1))
          .rebalance(),
      );
      expect(exactly(output)).toBe(exactly(records));
    }),
  );
});

test('any value survives in state while other keys change its shape', async () => {
  await fc.assert(
    fc.asyncProperty(streams, async (records) => {
      const { output } = await run((env) =>
        env
          .fromCollection(records.map((_, index) => index))
          .assignTimestamps(() => 0)
          .keyBy((index) => index)
          .window(tumbling(1))
          .aggregate({ create: () => null, add: (_, index) => records[index] }),
      );
      expect(exactly(output)).toBe(exactly(records));
    }),
  );
});

test('an instance keeps its class, and a field named __proto__ changes no prototype', async () => {
  const hostile = JSON.parse('{"__proto__": {"polluted": true}}');
  const { output } = await run((env) =>
    env
      .fromCollection([new Money(1n, 'EUR'), hostile])
      .keyBy(() => 0)
      .reduce((_, b) => b),
  );
  expect(output[0]).toBeInstanceOf(Money);
  expect(Object.keys(output[1])).toEqual(['__proto__']);
  expect(output[1].polluted).toBeUndefined();
});

test('the result of a regular expression keeps its groups', async () => {
  const { output } = await run((env) => env.fromCollection([['a', 'b'], /(?<verb>\w+)/.exec('GET /')]).rebalance());
  expect(exactly(output)).toBe(exactly([['a', 'b'], /(?<verb>\w+)/.exec('GET /')]));
});

class Unregistered {}
const circular = { next: {} };
circular.next = circular;

test.each([
  [{ on: { click() {} } }, 'record.on.click is a function'],
  [{ tags: ['a', Symbol('b')] }, 'record.tags[1] is a symbol'],
  [{ user: new Unregistered() }, /record\.user is an instance of Unregistered.*registerClass\(Unregistered\)/],
  [{ pattern: /a/ }, 'record.pattern is an instance of RegExp'],
  [circular, 'record.next refers back'],
])('anything else names the operator and the field: %#', async (bad, message) => {
  const sent = run((env) =>
    env
      .fromSequence(1, 3)
      .map((n) => (n < 3 ? { n } : bad))
      .name('enrich')
      .skipFailingRecords()
      .rebalance(),
  );
  await expect(sent).rejects.toThrow(message);
  await expect(sent).rejects.toThrow('Operator "enrich" failed');
});

test('so does a value put into state', async () => {
  const kept = run((env) =>
    env
      .fromCollection([{}, {}])
      .keyBy(() => 0)
      .reduce(() => ({ seen: new WeakSet() }))
      .name('dedupe'),
  );
  await expect(kept).rejects.toThrow('Operator "dedupe" failed: result.seen is an instance of WeakSet');
});

test('a class that is more than its fields cannot be registered, nor two under one name', () => {
  expect(() => registerClass(class Counts extends Map {})).toThrow('as a Map, it is more than its fields');
  expect(() => registerClass(class Money {})).toThrow('Two classes are registered as "Money"');
});
