import { buildJar, type FlinkSettings, withScheme } from '@millrace/flink-runner';
import type { Bundle } from '@millrace/launcher';
import type { JobOptions } from '../options.ts';
import { badUsage } from '../output/result.ts';

export interface JarOptions
  extends Omit<JobOptions, 'file'>, Pick<FlinkSettings, 'name' | 'args' | 'cwd' | 'checkpointDir'> {}

export function jarOf(bundle: Bundle, options: JarOptions): Promise<Uint8Array> {
  const { name, args, cwd, parallelism, checkpointInterval, stateBackend, allowNonRestoredState } = options;
  const { checkpointDir, fromSavepoint: [savepoint, another] = [] } = options;
  if (another !== undefined) throw badUsage('Merging savepoints cannot be done on Flink. Give --from-savepoint once.');
  return buildJar(bundle, {
    ...{ name, args, cwd, parallelism, checkpointInterval, stateBackend, allowNonRestoredState },
    checkpointDir: withScheme(checkpointDir),
    savepoint: withScheme(savepoint),
  });
}
