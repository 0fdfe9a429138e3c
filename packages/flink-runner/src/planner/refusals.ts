import { type Plan, UsageError } from '@millrace/core';

export function cannotRunOnFlink(what: string, why: string): UsageError {
  return new UsageError(`${what} cannot run on Flink: ${why}`);
}

export function requireHostable({ nodes, batch, recovery }: Plan, isCollected: boolean): void {
  if (isCollected) throw cannotRunOnFlink('executeAndCollect()', 'no script is there to take the results. Use a sink');
  const looping = nodes.find(({ loop }) => loop);
  if (looping) throw cannotRunOnFlink(`The iteration at "${looping.name}"`, "Flink's graphs have no cycles");
  if (batch)
    throw cannotRunOnFlink('A job in batch mode', 'its stages pass on files of one machine. Run it as a stream');
  const aligned = nodes.find(({ alignmentGroup, parallelism }) => alignmentGroup !== undefined && parallelism > 1);
  if (aligned) {
    throw cannotRunOnFlink(
      `The watermark alignment of "${aligned.name}"`,
      'its subtasks keep pace through shared memory. Leave it out, or give its source a parallelism of 1',
    );
  }
  if (recovery.restoreFrom?.length)
    throw cannotRunOnFlink('The option restoreFrom', 'Flink must know of the savepoint. Use --from-savepoint');
}
