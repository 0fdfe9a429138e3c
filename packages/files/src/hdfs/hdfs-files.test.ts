import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { openHdfs } from './hdfs-files.ts';

test('a rename that a gateway answers with false does not pass for a stored file', async () => {
  const gateway = createServer((request, response) => {
    const query = new URL(request.url!, 'http://gateway').searchParams;
    if (query.get('op') === 'CREATE' && !query.has('data'))
      response.writeHead(307, { location: `${request.url}&data=true` });
    request.resume().on('end', () => response.end(JSON.stringify({ boolean: query.get('op') !== 'RENAME' })));
  });
  await once(gateway.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void gateway.close());
  const root = `webhdfs://127.0.0.1:${(gateway.address() as AddressInfo).port}`;
  for (const isNew of [true, false])
    await expect(openHdfs(root).put(`${root}/lock`, 'mine', { isNew })).rejects.toThrow('Cannot rename');
});
