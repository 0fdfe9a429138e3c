import { UsageError } from '@millrace/core';
import { expect, test } from 'vitest';
import { text } from '../../formats/text.ts';
import { kafkaSink } from './kafka-sink.ts';

const valid = { brokers: '127.0.0.1:9092', topic: 'out', format: text() };

test.for<[object, RegExp]>([
  [{ topics: 'out' }, /takes the options .* not 'topics'/],
  [{ topic: 'two words' }, /needs a topic's name/],
  [{ format: 'json' }, /format of kafkaSink\(\) must be one for messages/],
  [{ key: 'id' }, /key of kafkaSink\(\) takes a function, not 'id'/],
  [{ keyFormat: text() }, /has a keyFormat but no key/],
  [{ guarantee: 'exactly_once' }, /must be one of 'exactly-once', 'at-least-once'/],
  [{ guarantee: 'at-least-once', transactionTimeout: '1m' }, /transactionTimeout .* is for exactly-once/],
  [{ compression: 'zip' }, /compression of kafkaSink\(\) must be one of/],
  [{ timestamp: 'event' }, /timestamp of kafkaSink\(\) must be one of/],
  [{ transactionTimeout: 15 }, /must be from 1s to 24d, not 15/],
  [{ transactionalIdPrefix: '' }, /must have 1 to 200 characters/],
  [{ checkTransactions: 'no' }, /checkTransactions of kafkaSink\(\) must be/],
  [{ acceptLossBefore: true }, /must be a time such as/],
  [{ acceptLossBefore: '2025-03-01T12:00:00' }, /must be a time such as/],
  [{ maxRecordSize: '1 megabyte' }, /must be a number of bytes/],
])('refuses %o', ([options, message]) => {
  const make = () => kafkaSink({ ...valid, ...options });
  expect(make).toThrow(UsageError);
  expect(make).toThrow(message);
});
