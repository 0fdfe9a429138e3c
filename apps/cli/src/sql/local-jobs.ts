import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileSystemOf, joinPath, resolvePath } from '@millrace/files';
import { type Bundle, type JobProcess, launchJob } from '@millrace/launcher';
import { claimFolder, type SqlJob } from '@millrace/sql/session';
import { resultOf } from '../commands/run.ts';
import { exitCodes } from '../exit-codes.ts';
import { CommandError, type Result, say } from '../output/result.ts';
import { Progress } from '../progress.ts';
import { showResults } from './results.ts';
import { isPrompt, type JobRunner, type SqlOptions } from './runner.ts';

/** A process that has started, and waits to be told its job. */
interface Launched {
  readonly process: JobProcess;
  readonly progress: Progress;
  readonly begin: (bundle: Bundle | Promise<Bundle>) => void;
}

interface Started extends Launched {
  readonly id: string;
  readonly name: string;
  readonly folder: string | undefined;
  readonly result: Promise<Result>;
  state: string;
}

export class LocalJobs implements JobRunner {
  private readonly options: SqlOptions;
  private readonly workDir = mkdtempSync(join(tmpdir(), 'millrace-sql-'));
  private readonly started: Started[] = [];
  private readonly inBackground: Promise<Result>[] = [];
  private readonly counts = { inserts: 0, queries: 0 };
  private awaited: Started | undefined;
  private spare: Launched | undefined;

  constructor(options: SqlOptions) {
    this.options = options;
    process.on('exit', () => rmSync(this.workDir, { recursive: true, force: true }));
    // At a prompt it could wait for hours, and would take the Ctrl-C that is meant for a line.
    if (options.file !== undefined && options.checkpointDir === undefined) this.spare = this.launch();
  }

  async run(job: SqlJob, bundle: Bundle): Promise<Result> {
    const { checkpointDir } = this.options;
    const folder = await (checkpointDir === undefined ? this.folderFromSet(job) : this.nextFolder(job, checkpointDir));
    const { spare } = this;
    const launched = spare && folder === undefined && this.started.length === 0 ? spare : this.launch(folder);
    if (launched === spare) this.spare = undefined;
    launched.begin(bundle);
    const { outcome, stdout, stderr } = launched.process;
    stderr?.pipe(process.stderr, { end: false });
    const shown =
      stdout &&
      showResults(
        stdout,
        job,
        outcome.then(({ state }) => state !== 'FAILED'),
      );
    const result = Promise.all([outcome, shown]).then(([ended]) => {
      started.state = ended.state;
      return resultOf(ended, launched.progress);
    });
    const started: Started = {
      ...launched,
      id: String(this.started.length + 1),
      name: job.name,
      folder,
      state: 'RUNNING',
      result,
    };
    this.started.push(started);
    if (job.results || job.isBounded) {
      this.awaited = started;
      return result.finally(() => (this.awaited = undefined));
    }
    this.inBackground.push(result.then(({ note, ...rest }) => (say(note), rest)));
    return { note: `Job ${started.id}, ${job.name}, is running.` };
  }

  async manage(request: Parameters<JobRunner['manage']>[0]): Promise<string[][]> {
    const jobs = this.started.filter(({ id }) => request.id === undefined || id === request.id);
    if (request.id !== undefined && jobs.length === 0)
      throw new CommandError(`There is no job ${request.id}. See SHOW JOBS.`);
    if (request.kind === 'stop-job') {
      if (request.savepoint)
        throw new CommandError(
          'WITH SAVEPOINT needs a server. Here, a job with a checkpoint folder stops with a last checkpoint.',
        );
      stop(jobs[0]);
      await jobs[0].result;
    }
    return [['job id', 'job name', 'status'], ...jobs.map(({ id, name, state }) => [id, name, state])];
  }

  interrupt(): boolean {
    if (this.awaited) stop(this.awaited);
    return this.awaited !== undefined;
  }

  stopAll(): void {
    this.started.forEach(stop);
  }

  async finish(): Promise<Result> {
    this.spare?.begin(Promise.reject(new Error('No job needs this process')));
    await this.spare?.process.outcome;
    // A script is one pipeline: it must not seem to go on when a part of it has failed.
    const failure = (result: Result): Result => (result.exitCode === exitCodes.failed && this.stopAll(), result);
    const results = await Promise.all(this.inBackground.map((result) => result.then(failure)));
    return results.find(({ exitCode }) => exitCode) ?? {};
  }

  /** A checkpoint folder holds one job. Queries are counted apart, so that adding one moves no INSERT's state. */
  private async nextFolder({ results }: SqlJob, checkpointDir: string): Promise<string | undefined> {
    if (!results)
      return ++this.counts.inserts === 1 ? checkpointDir : joinPath(checkpointDir, `job-${this.counts.inserts}`);
    // A table that went on from a checkpoint would lack the rows from before it.
    if (this.options.output === 'table') return undefined;
    // It may yet be an INSERT's. If it cannot be made, the job says why.
    const parent = resolvePath(checkpointDir);
    await (await fileSystemOf(parent)).makeFolder(parent, { isPrivate: true }).catch(() => {});
    return joinPath(checkpointDir, `query-${++this.counts.queries}`);
  }

  private async folderFromSet({ environment: { checkpoints, restoreFrom } }: SqlJob): Promise<string | undefined> {
    if (!checkpoints || checkpoints.dir === undefined) return undefined;
    // At a prompt, a job that has failed is given again. In a script, the next statement is another job.
    const isTaken = ({ state }: Started): boolean =>
      state === 'RUNNING' || (state === 'FAILED' && !isPrompt(this.options));
    const taken = this.started.filter(isTaken).flatMap(({ folder }) => folder ?? []);
    return claimFolder(checkpoints.dir, taken, Boolean(restoreFrom ?? this.savepoints?.length));
  }

  /** `--from-savepoint` is for the first job. */
  private get savepoints(): SqlOptions['fromSavepoint'] {
    return this.started.length === 0 ? this.options.fromSavepoint : undefined;
  }

  private launch(checkpointDir?: string): Launched {
    const { output, parallelism, checkpointInterval, stateBackend, allowNonRestoredState } = this.options;
    const progress = new Progress('sql');
    let begin!: Launched['begin'];
    const job = launchJob({
      ...{ parallelism, checkpointInterval, stateBackend, allowNonRestoredState },
      checkpointDir,
      restoreFrom: this.savepoints,
      bundle: new Promise((resolve) => (begin = resolve)),
      workDir: mkdtempSync(join(this.workDir, 'job-')),
      args: [],
      cwd: process.cwd(),
      stdio: output === 'jsonl' ? 'inherit' : 'pipe',
      onEvent: (event) => say(progress.describeEvent(event)),
    });
    return { process: job, progress, begin };
  }
}

function stop({ process: job, progress, state }: Started): void {
  if (state !== 'RUNNING') return;
  say(progress.describeSuspending());
  job.suspend();
}
