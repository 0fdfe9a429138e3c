import { buildJar, type FlinkCluster, withScheme } from '@millrace/flink-runner';
import type { Submission, Submitted } from '@millrace/protocol';
import { Refusal } from '../http/errors.ts';
import { bundleOf, settingsOf, specOf } from '../routes/submission.ts';
import type { Sql } from '../sql/sql.ts';
import { withSqlCompiled } from '../sql/submission.ts';
import { refuseAsFlink } from './client.ts';

const IMPOSSIBLE = {
  upgrade: 'An upgrade',
  dryRun: 'A dry run',
  memoryLimit: 'A memory limit for one job',
} as const;

export interface Submitter {
  readonly cluster: FlinkCluster;
  readonly sql: Sql;
  readonly checkpointDir: string | undefined;
}

export function submit({ cluster, sql, checkpointDir }: Submitter, given: Submission): Promise<Submitted> {
  const { savepointPath = [], ...submission } = given;
  const [savepoint, another] = [savepointPath].flat();
  if (another !== undefined) throw new Refusal(400, 'Merging savepoints is not possible on a Flink cluster');
  for (const [field, what] of Object.entries(IMPOSSIBLE)) {
    if (submission[field as keyof typeof IMPOSSIBLE])
      throw new Refusal(400, `${what} is not possible on a Flink cluster`);
  }
  return withSqlCompiled(sql, submission, {}, async (compiled) => {
    const spec = specOf(compiled, await settingsOf(compiled));
    const settings = { ...spec, checkpointDir: withScheme(checkpointDir), savepoint: withScheme(savepoint) };
    const jobid = await buildJar(await bundleOf(compiled, spec.cwd), settings)
      .then((jar) => cluster.submit(jar))
      .catch(refuseAsFlink);
    return { jobid };
  });
}
