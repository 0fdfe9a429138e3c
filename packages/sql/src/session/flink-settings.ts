// Flink's settings that have no counterpart here.

/** Any other value would change results, so it is refused. */
export const FIXED_SETTINGS: ReadonlyMap<string, string> = new Map([
  ['table.sql-dialect', 'default'],
  ['table.exec.legacy-cast-behaviour', 'disabled'],
  ['table.exec.sink.type-length-enforcer', 'ignore'],
  ['table.exec.emit.early-fire.enabled', 'false'],
  ['table.exec.emit.late-fire.enabled', 'false'],
  ['table.dynamic-table-options.enabled', 'true'],
  ['table.rtas-ctas.atomicity-enabled', 'false'],
]);

/** They only tune how Flink works, so a script may keep them. */
export const TUNING_KEYS: readonly string[] = `
  table.dml-sync table.multi-jobs.enabled table.display.max-column-width table.generated-code.max-length
  table.exec.mini-batch.enabled table.exec.mini-batch.allow-latency table.exec.mini-batch.size
  table.exec.sink.upsert-materialize table.exec.sink.keyed-shuffle table.exec.source.cdc-events-duplicate
  table.exec.rank.topn-cache-size table.exec.simplify-operator-name-enabled table.exec.uid.generation table.exec.uid.format
  table.exec.disabled-operators table.exec.operator-fusion-codegen.enabled table.exec.window-agg.buffer-size-limit
  table.exec.interval-join.min-cleanup-interval table.exec.async-state.enabled
  pipeline.object-reuse pipeline.auto-watermark-interval pipeline.generic-types pipeline.time-characteristic
  execution.attached execution.target execution.batch-shuffle-mode
  execution.checkpointing.incremental execution.checkpointing.storage execution.checkpointing.savepoint-dir
  execution.checkpointing.externalized-checkpoint-retention execution.checkpointing.tolerable-failed-checkpoints
  execution.checkpointing.max-concurrent-checkpoints execution.checkpointing.aligned-checkpoint-timeout
  execution.checkpointing.unaligned execution.checkpointing.unaligned.enabled execution.checkpointing.snapshot-compression
  execution.checkpointing.checkpoints-after-tasks-finish.enabled execution.state-recovery.claim-mode
  state.backend.incremental state.backend.local-recovery state.checkpoint-storage state.savepoints.dir
`
  .trim()
  .split(/\s+/);

const TUNING_FAMILIES = `
  sql-client. taskmanager. jobmanager. rest. metrics. heartbeat. web. env.java. state.backend.rocksdb. state.backend.forst.
  state.changelog. table.optimizer. table.exec.sort. table.exec.spill-compression. table.exec.resource. table.exec.local-hash-agg.
  table.exec.async-lookup. table.exec.async-scalar. table.exec.deduplicate. execution.batch. restart-strategy.exponential-delay.
`
  .trim()
  .split(/\s+/);

export function isTuning(key: string): boolean {
  return TUNING_KEYS.includes(key) || TUNING_FAMILIES.some((family) => key.startsWith(family));
}
