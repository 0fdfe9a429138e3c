import { captureMysql } from '@millrace/connectors/mysql';
import { zoneOf } from '../../values/time.ts';
import { cdcConnector } from './cdc.ts';

export const MYSQL_CDC = cdcConnector(captureMysql, (options) => {
  const [ids, timeZone] = [options.text('server-id'), options.text('server-time-zone')];
  // Of a range, which is for Flink's parallel readers, one is enough.
  const id =
    ids && (/^(\d+)(-\d+)?$/.exec(ids) ?? options.mustBe('server-id', "a number, or a range such as '5400-5408'"))[1];
  try {
    if (timeZone !== undefined) zoneOf(timeZone);
  } catch {
    options.mustBe('server-time-zone', "a time zone such as 'Europe/Berlin'");
  }
  return {
    scheme: 'mysql',
    schema: options.required('database-name'),
    parameterPrefix: 'jdbc.properties.',
    lacksOldRows: false,
    timeZone,
    options: { serverId: id ? Number(id) : undefined, ignoreCascades: options.flag('ignore-cascades') },
  };
});
