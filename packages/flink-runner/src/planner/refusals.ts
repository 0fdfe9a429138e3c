import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Plan, UsageError } from '@millrace/core';

export function cannotRunOnFlink(what: string, why: string): UsageError {
  return new UsageError(`${what} cannot run on Flink: ${why}`);
}

export function requireHostable({ nodes, batch, recovery }: Plan, isCollected: boolean): void {
  if (isCollected) throw cannotRunOnFlink('executeAndCollect()', 'no script is there to take the results. Use a sink');
  const looping = nodes.find(({ loop }) => loop);
  if (looping) throw cannotRunOnFlink(`The iteration at "${looping.name}"`, "Flink's graphs have no cycles");
  if (batch) {
    throw cannotRunOnFlink(
      'A job in batch mode',
      'its stages pass on files of one machine. Run it there, or as a stream if none of its steps needs all its input',
    );
  }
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

/** LMDB is native code, which a package manager installs only for its own platform. `folder` has the jar's payload. */
export function requireStateBackend({ recovery }: Plan, folder: string): void {
  const platform = `${process.platform}-${process.arch}`;
  if (recovery.stateBackend !== 'disk' || existsSync(join(folder, `engine/node_modules/@lmdb/lmdb-${platform}`)))
    return;
  throw cannotRunOnFlink(
    'The disk backend',
    `this jar has no LMDB for ${platform}. Build or submit it on that platform`,
  );
}
