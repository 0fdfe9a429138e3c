// The ids that the sink asks for. test/services has it on a real server.

import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { runScript, withOptions } from './test-support/scripts.ts';

async function idsOf(columns: string, values: string, options = {}) {
  const ids: string[] = [];
  const server = createServer(async (request, response) => {
    const lines = (await text(request)).split('\n').filter(Boolean);
    const actions = lines.flatMap((line) => JSON.parse(line).index ?? []);
    ids.push(...actions.map(({ _id }) => _id));
    response.end(JSON.stringify({ items: actions.map(() => ({ index: { status: 201 } })) }));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const hosts = `http://127.0.0.1:${(server.address() as any).port}`;
  const table = withOptions({ connector: 'opensearch', hosts, index: 'i', ...options });
  await runScript(
    `CREATE TABLE o (${columns}, PRIMARY KEY (a, b) NOT ENFORCED) ${table}; INSERT INTO o VALUES ${values}`,
  );
  return ids.sort();
}

test('keys whose text holds the delimiter do not overwrite each other', async () => {
  const ids = await idsOf('a STRING, b STRING', "('x_y', 'z'), ('x', 'y_z'), ('x', 'y')");
  expect(ids).toEqual(['x\\_y_z', 'x_y', 'x_y\\_z']);
});

test("an id is Flink's where it cannot be ambiguous, or the delimiter is stated", async () => {
  expect(await idsOf('a STRING, b INT', "('x_y', 1)")).toEqual(['x_y_1']);
  expect(await idsOf('a STRING, b STRING', "('x_y', 'z')", { 'document-id.key-delimiter': '_' })).toEqual(['x_y_z']);
});
