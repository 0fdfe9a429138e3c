import { expect, test } from 'vitest';
import { runScript, withOptions } from './test-support/scripts.ts';

const USUAL = 'k STRING, f ROW<n INT>';
const URL = { url: 'http://127.0.0.1:1' };
const SELECT = 'SELECT * FROM h';

test.each<[string, object, string, string]>([
  [USUAL, { 'zookeeper.quorum': 'zk:2181' }, SELECT, "needs the option 'url': that of HBase's REST server"],
  [USUAL, { ...URL, 'sink.ignore-null-values': true }, SELECT, "Did you mean 'sink.ignore-null-value'"],
  ['k STRING, n INT, f ROW<n INT>', URL, SELECT, 'needs one column for the row key'],
  ['k STRING', URL, SELECT, 'a ROW<…> column for each column family'],
  ['k STRING, f ROW<t TIMESTAMP>', URL, SELECT, 'cannot store the cell f:t as TIMESTAMP(6)'],
  ['k ARRAY<INT>, f ROW<n INT>', URL, SELECT, 'cannot store the row key as ARRAY<INT>'],
  [`${USUAL}, PRIMARY KEY (f) NOT ENFORCED`, URL, SELECT, 'only its row key as PRIMARY KEY'],
  [`${USUAL}, ttl BIGINT METADATA`, URL, SELECT, 'Give the column family a TTL'],
  [`${USUAL}, t TIMESTAMP_LTZ(3) METADATA FROM 'timestamp'`, URL, SELECT, 'can only write its metadata column t'],
  ['f ROW<n INT>', URL, 'INSERT INTO h SELECT f FROM h', 'needs a column for the row key to be written'],
])('a table of (%s) with %j is refused', async (columns, options, statement, message) => {
  const create = `CREATE TABLE h (${columns}) ${withOptions({ connector: 'hbase-2.6', 'table-name': 'h', ...options })}`;
  await expect(runScript(`${create}; ${statement}`)).rejects.toThrow(message);
});
