/** What a query's meaning depends on. They are part of its compiled plan. */
export interface SqlSettings {
  /** `table.local-time-zone`: an IANA name or an offset such as `+08:00`. */
  readonly timeZone: string;
  /** `table.exec.state.ttl` in milliseconds; 0 keeps state for ever. */
  readonly stateTtl: number;
  /** `table.exec.source.idle-timeout` in milliseconds; 0 for none. */
  readonly idleTimeout: number;
  /** In batch mode stages run in turn, no row is taken back, and none is late, whatever a WATERMARK says. */
  readonly isBatch?: boolean;
  /** `table.exec.sink.not-null-enforcer` is DROP: a row with NULL for a column that is NOT NULL is a dropped record. */
  readonly dropsNulls?: boolean;
}
