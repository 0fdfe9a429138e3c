import { expect, test } from 'vitest';
import { MYSQL, mysqlLookup } from '../mysql/index.ts';
import { POSTGRES, postgresSink, postgresSource } from '../postgres/index.ts';
import { toServer } from './server.ts';

const url = 'postgres://app:s3cret@db/shop';

test('reads a JDBC URL', () => {
  const server = toServer(
    MYSQL,
    { url: 'jdbc:mariadb://[::1]/my%20shop?user=app&password=a%26b&serverTimezone=UTC' },
    [],
    '',
  );
  expect(server).toMatchObject({ host: '::1', port: 3306, database: 'my shop', username: 'app', password: 'a&b' });
});

test.each([
  ['', 'prefer'],
  ['useSSL=false', 'disable'],
  ['ssl=true', 'verify-full'],
  ['useSSL=true&verifyServerCertificate=false', 'require'],
  ['ssl-mode=VERIFY_IDENTITY', 'verify-full'],
  ['sslmode=require&sslrootcert=ca.pem', 'verify-ca'],
])('?%s is the TLS mode %s', (query, mode) => {
  expect(toServer(POSTGRES, { url: `${url}?${query}` }, [], '').tls.mode).toBe(mode);
});

test.each<[(options: any) => unknown, object, string]>([
  [postgresSource, { url: 'mysql://app:s3cret@db/shop' }, "needs a url such as 'postgres://"],
  [postgresSource, { url: 'postgres://app:1/s3cret@db/shop' }, 'Percent-encode a password'],
  [postgresSource, { url: `${url}?sslmod=require` }, 'does not know the URL\'s parameter "sslmod"'],
  [postgresSource, { url: `${url}?password=a&s3cret` }, 'after the password'],
  [postgresSource, { url: `${url}?sslmode=disable`, tls: true }, 'a URL that does not ask for TLS'],
  [postgresSource, { table: 'a.b.c' }, 'A table is named as in'],
  [postgresSource, { colums: [] }, "not 'colums'"],
  [postgresSource, { parameters: [1] }, 'takes where as text'],
  [postgresSource, { where: 'a = $1', parameters: [{}] }, 'A parameter cannot be {}'],
  [postgresSink, { key: 'id' }, "only with mode: 'upsert'"],
  [postgresSink, { guarantee: 'at-least-once', refusedRows: 'fail' }, "only with guarantee: 'exactly-once'"],
  [mysqlLookup, { url: 'mysql://app@db/shop', join: () => 1 }, "mysqlLookup()'s key"],
])('a mistake is refused at once, with no password in the message (%#)', (connector, options, message) => {
  const create = () => connector({ url, table: 't', ...options });
  expect(create).toThrow(message);
  expect(create).not.toThrow('s3cret');
});
