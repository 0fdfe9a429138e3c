import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { addressesOf } from './hdfs/addresses.ts';
import { joinPath, parentOf, resolvePath } from './paths.ts';

test.each([
  ['data/../in', resolve('in')],
  ['file:///data/a%20b', '/data/a%20b'],
  ['file:/data', '/data'],
  ['S3A://bucket/a//b?c#d/', 's3://bucket/a//b?c#d'],
  ['s3://bucket/', 's3://bucket'],
  ['s3://bucket/mail/ann@example.com', 's3://bucket/mail/ann@example.com'],
  ['hdfs://one:8020//a//b@c/', 'hdfs://one:8020/a/b@c'],
])('%s is %s', (given, path) => expect(resolvePath(given)).toBe(path));

test.each([
  ['gs://bucket/a', 'nor does it start with s3://'],
  ['file://elsewhere/a', 'is not a path on this machine'],
  ['s3:///a', 'must name a bucket'],
  ['hdfs:///a', 'must name a NameNode'],
  ['webhdfs://one?op=DELETE/a', 'must name a NameNode'],
  ['webhdfs://one/a/../b', 'cannot have "." or ".."'],
  ['s3://key:sec/ret@bucket/a', /^A path that starts with s3:\/\/ cannot hold a user or a password$/],
])('%s is refused', (given, message) => expect(() => resolvePath(given)).toThrow(message));

test('a path in a store goes up no further than its root', () => {
  const path = joinPath('s3://bucket', 'a', '', 'b');
  expect([path, parentOf(parentOf(path)), parentOf('s3://bucket')]).toEqual([
    's3://bucket/a/b',
    's3://bucket',
    's3://bucket',
  ]);
});

test.each([
  ['hdfs://one:8020', '', ['http://one:9870']],
  ['webhdfs://one:14000', '', ['http://one:14000']],
  ['swebhdfs://[::1]', '', ['https://[::1]:9871']],
  ['hdfs://house', 'shed=http://a; house=https://b:1/,https://c:2', ['https://b:1', 'https://c:2']],
  ['hdfs://barn', 'shed=http://a', ['http://barn:9870']],
])('%s with "%s" is at %j', (root, setting, addresses) => expect(addressesOf(root, setting)).toEqual(addresses));

test('an address must say whose it is', () => {
  expect(() => addressesOf('hdfs://one', 'http://one:9870')).toThrow('WEBHDFS_ADDRESSES must be like');
});
