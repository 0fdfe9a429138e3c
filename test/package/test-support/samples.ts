import manifest from '../../../package.json';

export const ENTRIES = Object.keys(manifest.exports).map((path) => `millrace${path.slice(1)}`);
const withEveryEntry = (line: (entry: string, index: number) => string) => ENTRIES.map(line).join('\n');

/** Sums the odd and the even numbers up to 100, with a file of the project's, a plain package and a native one. */
const sums = (imports: string, execute: string) => `${imports}
const env = createEnvironment();
env
  .fromSequence(1, 100)
  .map((n) => ({ key: camelCase(label(n)) + '-' + xxh32('a'), n, count: 1 }))
  .keyBy('key')
  .reduce((a, b) => ({ key: a.key, n: a.n + b.n, count: a.count + b.count }))
  .filter(({ count }) => count === 50)
  .map(({ key, n }) => key + ' ' + n)
  .print();
${execute}`;

/** 1426945110 is the published xxHash32 of "a". */
export const PRINTED_SUMS = ['evenNumbers-1426945110 2550', 'oddNumbers-1426945110 2500'];
export const SAMPLE_PACKAGES = ['camelcase@6', '@node-rs/xxhash@1'];

const IMPORTS = `import { xxh32 } from '@node-rs/xxhash';
import camelCase from 'camelcase';
import { createEnvironment } from 'millrace';
import { label } from './label.cjs';`;
const REQUIRES = `const { xxh32 } = require('@node-rs/xxhash');
const camelCase = require('camelcase');
const { createEnvironment } = require('millrace');
const { label } = require('./label.cjs');`;

const ofEitherKind = {
  'label.cjs': `exports.label = (n) => (n % 2 ? 'odd numbers' : 'even numbers');`,
  'job.ts': sums(IMPORTS, 'await env.execute();'),
  'types.ts': `${withEveryEntry((entry, i) => `export * as entry${i} from '${entry}';`)}
    import { createEnvironment } from 'millrace';
    // @ts-expect-error A number has no such field.
    createEnvironment().fromSequence(1, 2).map((n) => n.missing);`,
  'tsconfig.json': JSON.stringify({
    compilerOptions: { strict: true, module: 'nodenext', target: 'es2023', types: ['node'], noEmit: true },
    files: ['types.ts'],
  }),
};

export const SAMPLES = {
  esm: {
    ...ofEitherKind,
    'package.json': '{ "type": "module" }',
    'job.js': sums(IMPORTS, 'await env.execute();'),
    'entries.js': withEveryEntry((entry) => `console.log(Object.keys(await import('${entry}')).length);`),
  },
  commonjs: {
    ...ofEitherKind,
    'package.json': '{ "type": "commonjs" }',
    'job.js': sums(REQUIRES, 'env.execute();'),
    'entries.js': withEveryEntry((entry) => `console.log(Object.keys(require('${entry}')).length);`),
  },
};

const reading = (imports: string, source: string) => `import { createEnvironment, fileSource, text } from 'millrace';
${imports}
const env = createEnvironment();
env.fromSource(${source}).print();
await env.execute();`;

/** By an optional package, a job that needs it, to reach a server at `address`. */
export const needingJobs = (address: string): Record<string, string> => ({
  pg: reading(
    `import { postgresSource } from 'millrace/postgres';`,
    `postgresSource({ url: 'postgres://a@${address}/b', table: 'c' })`,
  ),
  mysql2: reading(
    `import { mysqlSource } from 'millrace/mysql';`,
    `mysqlSource({ url: 'mysql://a@${address}/b', table: 'c' })`,
  ),
  ioredis: reading(
    `import { redisSnapshots } from 'millrace/redis';`,
    `redisSnapshots({ url: 'redis://${address}', hash: 'a', every: '1s' })`,
  ),
  protobufjs: reading(
    `import { protobuf } from 'millrace/protobuf';`,
    `fileSource({ path: 'a', format: protobuf({ schema: 'syntax = "proto3"; message A {}' }) })`,
  ),
  '@aws-sdk/client-s3': reading(
    `process.env.AWS_ENDPOINT_URL = 'http://${address}';
    process.env.AWS_REGION = process.env.AWS_ACCESS_KEY_ID = process.env.AWS_SECRET_ACCESS_KEY = 'test';`,
    `fileSource({ path: 's3://bucket/a', format: text() })`,
  ),
});
