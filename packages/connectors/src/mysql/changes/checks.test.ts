import { expect, test } from 'vitest';
import { checkServer } from './checks.ts';

/** For a version that the server of the service tests does not have. */
function check(engine: string | null) {
  const settings = {
    version: '12.3.2-MariaDB',
    log_bin: 'ON',
    binlog_row_metadata: 'FULL',
    binlog_storage_engine: engine,
  };
  const query = async (sql: string) => Object.entries(settings).filter(([name]) => sql.includes(`'${name}'`));
  return checkServer({ server: { label: 'MySQL at db' }, query } as any);
}

test('a binlog that has no positions is refused, with the setting', async () => {
  await expect(check('InnoDB')).rejects.toThrow('take binlog_storage_engine out');
  for (const none of ['', null]) expect(await check(none)).toMatchObject({ isMariaDb: true });
});
