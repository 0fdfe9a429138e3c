import { expect, test } from 'vitest';
import { Binlog } from './binlog.ts';

test('rows that MariaDB 12.3 logs in fragments are not passed over', async () => {
  const event = Buffer.alloc(40);
  event[4] = 172;
  const binlog = new Binlog({ offset: 0n }, {} as any, {} as any, {} as any);
  await expect(binlog.decode([event])).rejects.toThrow('binlog_row_event_fragment_threshold');
});
