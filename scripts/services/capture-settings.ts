/** What each server needs for its changes to be captured. */
export const CAPTURE_SETTINGS = {
  postgres: { wal_level: 'logical', max_replication_slots: 30, max_wal_senders: 30 },
  mysql: { 'log-bin': 'binlog', 'server-id': 1, 'binlog-format': 'ROW', 'binlog-row-metadata': 'FULL' },
};
