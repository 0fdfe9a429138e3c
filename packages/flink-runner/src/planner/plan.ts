// Evaluates the job's script as far as its first `execute()`, for the Java program that gives the job to Flink.

import { randomUUID } from 'node:crypto';
import { hideSecrets, inputHost, type Keepsake, type Plan, UsageError } from '@millrace/core';
import { environmentDefaults } from '@millrace/launcher/hosting';
import {
  decode,
  encode,
  type Encoded,
  graphOf,
  type Journal,
  record,
  setExecutor,
  topologyOf,
} from '@millrace/runtime/hosting';
import { asSubmitted, type Job } from '../host/job.ts';
import { manifestFrom } from '../host/manifests.ts';
import type { Script } from '../host/script.ts';
import type { Connection } from '../wire/connection.ts';
import type { NoteOf, PlanRequest } from '../wire/notes.ts';
import { JVM } from '../wire/packets.ts';
import { checkpointDirOf, configurationOf, recoveryOf } from './configuration.ts';
import { cannotRunOnFlink, requireHostable, requireStateBackend } from './refusals.ts';

/** How long a script that has run its last line has to call `execute()`, as it may from a `main()`. */
const UNAWAITED_PATIENCE_MS = 10_000;

export async function plan(jvm: Connection, script: Script, request: PlanRequest, savepoint: Buffer): Promise<void> {
  const { settings } = request;
  const { cwd } = settings;
  const args = [...(settings.args ?? []), ...request.args];
  // Flink cannot tell its default from a choice.
  const parallelism = settings.parallelism ?? (request.parallelism > 1 ? request.parallelism : undefined);
  script.enter(args, cwd);
  const keptEarlier = (await manifestFrom(savepoint))?.journal?.kept ?? {};
  const { declared, ...evaluated } = await evaluate(script, parallelism, keptEarlier);

  const checkpointDir = checkpointDirOf(request);
  const runId = randomUUID();
  const recovery = recoveryOf(declared, request);
  // The JobManager's own disk may go with it.
  const keepsDropsInFlink = recovery.checkpoints && declared.droppedRecordsDir === undefined;
  const job: Job = {
    ...{ runId, recovery, name: settings.name ?? declared.name, args, cwd, parallelism, ...evaluated },
    dropsAddress: keepsDropsInFlink ? `${checkpointDir!.replace(/\/$/, '')}/dropped/${runId}` : undefined,
  };
  const submitted = asSubmitted(declared, job);
  requireStateBackend(submitted, script.folder);
  const note: NoteOf<'planned'> = {
    type: 'planned',
    name: hideSecrets(job.name),
    vertices: verticesOf(submitted),
    configuration: configurationOf(submitted, checkpointDir),
    environment: environmentDefaults,
  };
  jvm.tell(JVM, note, Buffer.from(JSON.stringify(job)));
}

function evaluate(
  { bundleUrl }: Script,
  parallelism: number | undefined,
  keptEarlier: Job['kept'],
): Promise<Pick<Job, 'journal' | 'kept'> & { declared: Plan }> {
  const journal: Journal = { setUps: [], executions: [] };
  const kept: Record<string, Encoded> = {};
  const keep = (made: Keepsake): Keepsake => {
    kept[made.key] = keptEarlier[made.key] ?? encode(made.kept, 'What the job keeps');
    return { ...made, kept: decode(kept[made.key]) };
  };
  const refusePushes = (name: string): never => {
    throw cannotRunOnFlink(`httpSource("${name}")`, 'its records come through a millrace server');
  };
  inputHost.current = { declare: refusePushes, open: refusePushes };

  return new Promise((resolve, reject) => {
    process.on('uncaughtException', reject);
    setExecutor({
      parallelism,
      setUnexecuted: () => {},
      async once<T>(setUp: () => T | Promise<T>, _: unknown, keeps?: boolean) {
        const perform = async (): Promise<Encoded> => {
          const result = await setUp();
          return encode(keeps ? keep(result as Keepsake) : result, 'The result of env.once');
        };
        return decode(await record(journal.setUps, perform)) as T;
      },
      execute(declared, quit) {
        resolve(
          Promise.resolve().then(() => (requireHostable(declared, quit !== undefined), { declared, journal, kept })),
        );
        return new Promise(() => {});
      },
    });
    const neverExecuted = new UsageError('The script ended without calling env.execute()');
    import(bundleUrl).then(() => setTimeout(reject, UNAWAITED_PATIENCE_MS, neverExecuted), reject);
  });
}

function verticesOf(plan: Plan): NoteOf<'planned'>['vertices'] {
  const { vertices } = graphOf(topologyOf(plan));
  return vertices.map(({ name, parallelism, inputs }) => ({
    name: hideSecrets(name),
    parallelism,
    producers: [...new Set(inputs.map((input) => vertices.findIndex(({ id }) => id === input.id)))],
  }));
}
