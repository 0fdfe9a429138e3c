import { describeDropped, type JobLanguage } from '@millrace/core';
import { FlinkCluster, type FlinkJob, hasEnded } from '@millrace/flink-runner';
import { type Bundle, bundleJob } from '@millrace/launcher';
import { exitCodes } from '../exit-codes.ts';
import type { JobOptions } from '../options.ts';
import { CommandError, print, type Result } from '../output/result.ts';
import { within } from '../remote.ts';
import { jarOf, type JarOptions } from './jar.ts';

interface FlinkOptions extends JarOptions {
  readonly flink: string;
  readonly wait?: boolean;
  readonly attach?: boolean;
  /** Milliseconds. */
  readonly timeout?: number;
}

export async function submitFile(file: string, args: string[], options: FlinkOptions & JobOptions): Promise<Result> {
  return submitBundle(await bundleJob({ file, paths: options.file }), { ...options, args });
}

export function submitBundle(bundle: Bundle, options: FlinkOptions, language?: JobLanguage): Promise<Result> {
  async function submit(): Promise<Result> {
    const cluster = new FlinkCluster(options.flink);
    const jobId = await cluster.submit(await jarOf(bundle, { ...options, cwd: process.cwd() }));
    const dashboard = `${cluster.url}/#/job/running/${jobId}/overview`;
    // At once, so that a script has the id even if the wait fails.
    print({ text: jobId, note: `Dashboard: ${dashboard}` }, options);
    if (!options.attach && !options.wait) return { json: { jobId, dashboard } };
    const job = await cluster.waitFor(
      jobId,
      async (job) => hasEnded(job) || (!options.attach && isDecided(cluster, job)),
    );
    return { json: { jobId, dashboard, state: job.state }, ...(await verdictOn(cluster, job, language)) };
  }
  return within(options.timeout, submit());
}

/** Whether it has failed once, completed a checkpoint, or runs and takes none. */
async function isDecided(cluster: FlinkCluster, { jid, vertices }: FlinkJob): Promise<boolean> {
  if ((await cluster.failureOf(jid)) !== undefined) return true;
  if (vertices.length === 0 || vertices.some(({ status }) => status !== 'RUNNING')) return false;
  return cluster.hasCheckpointed(jid);
}

async function verdictOn(
  cluster: FlinkCluster,
  { jid, name, state }: FlinkJob,
  language?: JobLanguage,
): Promise<Result> {
  const note = `"${name}" is ${state}`;
  if (state === 'CANCELED') return { note, exitCode: exitCodes.failed };
  if (state === 'FINISHED') {
    const result = await cluster.resultOf(jid);
    const dropped = result && describeDropped(result, language);
    return {
      note: dropped ? `${note}\n${dropped}` : note,
      exitCode: result?.lateRecords ? exitCodes.lateRecords : undefined,
    };
  }
  const failure = await cluster.failureOf(jid);
  if (failure === undefined && state !== 'FAILED') return { note };
  const outcome = state === 'FAILED' ? 'has failed' : 'has failed, and goes on restarting';
  throw new CommandError(`"${name}" ${outcome}:\n${failure}`, { jobId: jid, state });
}
