// One try at running a plan, seen from outside: restore, deploy, checkpoint, and stop. No record passes through here,
// except those that were dropped.

import {
  describePosition,
  encodeValue,
  type InspectionQuery,
  JobFailedError,
  type JobReply,
  type JobRequest,
  type JobResult,
  toFailure,
} from '@millrace/core';
import { isRemote } from '@millrace/files';
import { StageRunner } from '../batch/stage-runner.ts';
import type { StageSetup } from '../batch/stage.ts';
import type { Call, Command, Report, SubtaskSetup } from '../deployment.ts';
import { decode } from '../encoded.ts';
import { allocateRings } from '../exchange/channels.ts';
import { Doorbell } from '../exchange/doorbell.ts';
import type { Schedule } from '../hosting/host.ts';
import { answerQuery } from '../inspection/queries.ts';
import { Questions } from '../inspection/questions.ts';
import { shareOf } from '../restore/redistribution.ts';
import { readAt } from '../storage/checked-files.ts';
import type { StoredDrops } from '../storage/manifest.ts';
import { allocateAlignment } from '../subtask/alignment-groups.ts';
import { fingerprintOf, type Vertex } from '../topology.ts';
import { Agenda, type AgendaOptions } from './agenda.ts';
import { onBehalfOf } from './blame.ts';
import { Checkpointer } from './checkpointer.ts';
import type { Commits } from './commits.ts';
import { DroppedRecords, noDrops } from './dropped-records.ts';
import type { ExecutionContext } from './execution-context.ts';
import { type Recovered, recover } from './recovery.ts';
import { Sampler } from './sampling.ts';
import { makeScratch, type Scratch, sweepScratch } from './scratch.ts';
import { DEFAULT_CHECKPOINTS } from './settings.ts';
import { Splits } from './splits.ts';
import { ThreadGroup } from './thread-group.ts';

const SAMPLE_EVERY_MS = 500;

/** What exists once the subtasks have been deployed. */
interface Deployed {
  readonly recovered: Recovered;
  readonly dropped: DroppedRecords;
  readonly checkpointer: Checkpointer;
  readonly agenda: Schedule;
  readonly stageRunner: StageRunner | undefined;
}

export class Attempt {
  private readonly context: ExecutionContext;
  private readonly stopping = new AbortController();
  private readonly splits: Splits;
  private readonly sampler: Sampler;
  private readonly threads: ThreadGroup;
  private readonly questions: Questions;
  private readonly deploying: Promise<Deployed>;
  private recovered: Recovered | undefined;
  private commits: Commits | undefined;
  private deployed: Deployed | undefined;
  private scratch: Scratch | undefined;
  private largestState: string | undefined;

  constructor(context: ExecutionContext, earlier: Attempt | undefined) {
    this.context = context;
    this.splits = new Splits(context.topology);
    this.sampler = new Sampler(context.topology, this.splits);
    if (earlier) this.sampler.adopt(earlier.sampler, context.stages?.finishedVertices ?? []);
    // The threads start up while the checkpoint is read and the splits are listed.
    this.threads = new ThreadGroup(
      context.startThreads,
      context.topology.slots,
      (thread, report) => this.take(thread, report),
      () => (this.deployed?.stageRunner ?? this.deployed?.agenda)?.noteInputEnded(),
    );
    this.questions = new Questions(this.threads.handles);
    this.deploying = this.deploy();
  }

  /** The first reason stands: what goes wrong while stopping is only its consequence. */
  stop(reason: unknown): void {
    this.stopping.abort(reason);
  }

  async request(request: JobRequest): Promise<JobReply> {
    return (await this.deploying).agenda.request(request);
  }

  async inspect(query: InspectionQuery): Promise<unknown> {
    if (this.stopping.signal.aborted) throw new Error('The job is stopping');
    if (!this.deployed) throw new Error('The job is starting: it is reading its checkpoint, or listing its splits');
    const { context, questions, sampler, splits } = this;
    return answerQuery({ topology: context.topology, questions, sampler, splits }, query);
  }

  /** Settles when the threads are gone and nothing uncommitted is left. */
  async run(): Promise<JobResult> {
    const { onEvent } = this.context;
    const { signal } = this.stopping;
    const sample = (): void =>
      onEvent({ type: 'sample', sample: this.sampler.sample(this.recovered?.accumulators, this.context.stages) });
    const sampling = setInterval(sample, SAMPLE_EVERY_MS).unref();
    try {
      const result = await (await this.deploying).agenda.run();
      this.context.stages?.close();
      return result;
    } catch (error) {
      throw signal.aborted ? signal.reason : error;
    } finally {
      this.stop(new Error('The job has ended'));
      this.splits.stopDiscovering();
      await this.threads.stop();
      await this.deployed?.stageRunner?.settling.catch(() => {});
      this.questions.close();
      clearInterval(sampling);
      sample();
      await this.tidy();
    }
  }

  /** After it has been stopped. */
  async dropsSoFar(): Promise<StoredDrops> {
    return (await this.deployed?.dropped.soFar(Math.max(...this.sampler.all('disorder')))) ?? noDrops('');
  }

  async tidyOutput(): Promise<void> {
    await this.recovered?.commits.discardUncommitted().catch(this.warner('Leftovers could not be removed'));
    await this.commits?.close().catch(this.warner('A sink could not be closed'));
  }

  private async tidy(): Promise<void> {
    await this.scratch?.remove().catch(this.warner('Leftovers could not be removed'));
    await this.tidyOutput();
    await this.splits.close().catch(this.warner('A source could not be closed'));
  }

  private warner(what: string): (error: unknown) => void {
    return (error) => this.context.onEvent({ type: 'warning', message: `${what}: ${toFailure(error).message}` });
  }

  private async deploy(): Promise<Deployed> {
    const { context, splits, sampler, threads } = this;
    const { topology, settings, stages, onEvent } = context;
    const broadcast = (command: Command): void => threads.broadcast(command);
    const stop = this.stopping.signal;
    const recovered = (this.recovered = await recover(context, (commits) => (this.commits = commits)));
    await Promise.race([
      splits.assign(context, recovered),
      new Promise((stopped) => stop.addEventListener('abort', stopped)),
    ]);
    stop.throwIfAborted();
    const localDir =
      settings.checkpointDir !== null && !isRemote(settings.checkpointDir) ? settings.checkpointDir : null;
    if (localDir !== null) await sweepScratch(localDir);
    if (settings.stateBackend === 'disk') {
      this.scratch = await makeScratch(localDir ?? context.scratchDir, threads.handles.length);
    }

    const dropped = new DroppedRecords(recovered.drops, splits, {
      hostsStore: context.host?.drops,
      isTransactional: settings.checkpoints !== null || stages !== undefined,
      fileBytes: topology.plan.droppedFileBytes ?? Infinity,
      onFirst({ operator, reason }, file) {
        // A job that ends says so then, with the counts.
        if (topology.plan.nodes.every(({ work }) => work.kind !== 'source' || work.source.bounded)) return;
        const what = reason === 'late' ? 'dropped a late record' : 'skipped a record';
        onEvent({ type: 'warning', message: `"${operator}" has ${what}. It, and any that follow, go to ${file}` });
      },
    });
    const checkpointer: Checkpointer = new Checkpointer({
      ...context,
      ...recovered,
      ...{ splits, dropped, stop },
      settings: settings.checkpoints ?? DEFAULT_CHECKPOINTS,
      disorder: () => Math.max(...sampler.all('disorder')),
      onCommitted: () => sampler.noteCommitted(),
      broadcast(command) {
        if (!stageRunner || command.type !== 'checkpoint') return broadcast(command);
        for (const snapshot of stageRunner.lastSnapshots(command.barrier.id)) checkpointer.takeSnapshot(snapshot);
      },
      onEvent: (event) => void ((settings.checkpoints || event.type !== 'checkpoint') && onEvent(event)),
    });
    const agendaOptions: AgendaOptions = {
      ...{ checkpointer, stop, schedule: settings.checkpoints, isFirstDueAtOnce: splits.hasUnstoredStart },
      drain: () => (splits.stopDiscovering(), threads.broadcast({ type: 'drain' })),
      warn: (message) => onEvent({ type: 'warning', message }),
    };
    const agenda = context.host?.schedule(agendaOptions) ?? new Agenda(agendaOptions);
    const stageRunner =
      stages &&
      new StageRunner({
        ...{ stages, dropped, broadcast, stop, commits: recovered.commits },
        deploy: (vertices, stage) => this.start(vertices, stage),
        onAllDone: () => agenda.noteInputEnded(),
      });
    this.deployed = { recovered, dropped, checkpointer, agenda, stageRunner };
    if (stageRunner) stageRunner.startNext();
    else this.start(topology.vertices);
    splits.discover(broadcast).catch((error: unknown) => this.stop(error));
    onEvent({ type: 'running' });
    return this.deployed;
  }

  private start(vertices: readonly Vertex[], stage?: StageSetup): void {
    const { splits, sampler, threads } = this;
    const { topology, settings, scratchDir } = this.context;
    const { recovered } = this.deployed!;
    const threadCount = threads.handles.length;
    const setups = this.subtaskSetups(vertices, recovered);
    // Without a split, it may still have results to give, such as those of open requests.
    const hasOperatorState = ({ nodes }: Vertex): boolean =>
      nodes.some((node) => recovered.restore?.byNode.get(node)?.role === 'operator');
    const shared = {
      fingerprint: fingerprintOf(topology.plan),
      ...{ threadCount, scratchDir, stage },
      doorbells: Doorbell.allocate(threadCount),
      counters: sampler.memory,
      rings: this.context.host ? [] : allocateRings(topology.exchanges, vertices),
      alignment: allocateAlignment(topology.plan),
      splitless: topology.vertices.map((vertex) => (hasOperatorState(vertex) ? [] : splits.subtasksWithNone(vertex))),
      owners: recovered.commits.owners,
      // The output of a stage that may be run again must wait for its commit.
      isCheckpointed: stage ? settings.restart.strategy !== 'none' : settings.checkpoints !== null,
      isRestored: recovered.restore !== undefined,
    };
    threads.handles.forEach((handle, thread) => {
      const subtasks = setups.filter(({ subtask }) => subtask % threadCount === thread);
      handle.send({
        type: 'deploy',
        deployment: { ...shared, thread, subtasks, stateDir: this.scratch?.dirs[thread] },
      });
    });
  }

  private subtaskSetups(running: readonly Vertex[], { restore }: Recovered): SubtaskSetup[] {
    const { vertices, plan } = this.context.topology;
    return running.flatMap(({ index: vertex, nodes, parallelism }) => {
      const stored = [...(restore?.byNode ?? [])].filter(
        ([node, { role }]) => nodes.includes(node) && role === 'operator',
      );
      const followsSplitsInTurn = this.splits.areReadInTurn(vertices[vertex]);
      return this.splits.assignedTo(vertices[vertex]).map((splits, subtask) => {
        const restored = new Map(
          stored.map(([node, step]) => [node, shareOf(step, subtask, parallelism, plan.keyGroups)]),
        );
        return { vertex, subtask, splits, followsSplitsInTurn, restored };
      });
    });
  }

  private take(thread: number, report: Report): void {
    const warn = (message: string): void => this.context.onEvent({ type: 'warning', message });
    switch (report.type) {
      case 'call':
        return void this.answer(report.call).then(
          (bytes) => this.threads.handles[thread].send({ type: 'answer', callId: report.callId, bytes }),
          (error: unknown) => this.stop(error),
        );
      case 'snapshot':
        if (!this.deployed?.stageRunner) return this.deployed?.checkpointer.takeSnapshot(report.snapshot);
        return void this.deployed.stageRunner.takeSnapshot(report.snapshot).catch((error: unknown) => this.stop(error));
      case 'stored':
        return this.context.stages?.noteStored(report);
      case 'split-ended':
        return this.splits.noteEnded(report);
      case 'figures':
        return this.sampler.take(report);
      case 'gauges':
        return this.sampler.takeGauges(report.subtasks);
      case 'part':
        return this.questions.take(report);
      case 'warning': {
        const position = this.splits.locate(report.origin);
        return warn(`"${report.operator}"${position ? ` (${describePosition(position)})` : ''}: ${report.message}`);
      }
      case 'memory-low':
        this.largestState = report.operator;
        return warn(`"${report.operator}" is running out of memory. ${report.message}`);
      case 'failed': {
        const { failure, origin, cause } = report;
        const operator = failure.name === 'OutOfMemoryError' ? this.largestState : failure.operator;
        return this.stop(
          new JobFailedError(
            { ...failure, operator, position: failure.position ?? this.splits.locate(origin) },
            cause ? { cause } : {},
          ),
        );
      }
      default:
    }
  }

  private async answer(call: Call): Promise<Uint8Array | undefined> {
    const { recovered, dropped, checkpointer } = this.deployed!;
    switch (call.type) {
      case 'read':
        return readAt(recovered.restore!.from[call.origin].storage, call.file, call.offset);
      case 'store-block':
        return void (await checkpointer.storeBlock(call));
      case 'tell-sink': {
        const { topology } = this.context;
        const { work } = topology.plan.nodes[call.node];
        const receive = (): unknown => work.kind === 'sink' && work.sink.receive?.(decode(call.message));
        return onBehalfOf(topology, call.node, async () => Uint8Array.from(encodeValue(await receive(), 'The answer')));
      }
      case 'splits-added':
        return void (await this.splits.noteAdded(call.vertex));
      case 'store-dropped':
        try {
          return void dropped.append(call.records, call.afterBarrier);
        } catch (cause) {
          throw new Error('Cannot keep the dropped records', { cause });
        }
    }
  }
}
