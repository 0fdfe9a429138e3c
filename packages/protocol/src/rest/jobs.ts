import { Type, type Static } from 'typebox';
import {
  BatchProgress,
  DroppedRecords,
  Id,
  JobFailure,
  JobStatus,
  Nullable,
  ShipStrategy,
  TaskStatus,
} from '../common.ts';
import { ByState, IoMetrics, timeSpan } from './vertices.ts';

const JobType = Type.Enum(['STREAMING', 'BATCH']);

export const JobList = Type.Object({ jobs: Type.Array(Type.Object({ id: Id, status: JobStatus })) });
export type JobList = Static<typeof JobList>;

export const JobStatusReply = Type.Object({ status: JobStatus });
export type JobStatusReply = Static<typeof JobStatusReply>;

export const JobOverview = Type.Object({
  jid: Id,
  name: Type.String(),
  jobType: JobType,
  state: JobStatus,
  ...timeSpan,
  'last-modification': Type.Integer(),
  tasks: ByState,
  'pending-operators': Type.Integer(),
});
export type JobOverview = Static<typeof JobOverview>;

export const JobsOverview = Type.Object({ jobs: Type.Array(JobOverview) });
export type JobsOverview = Static<typeof JobsOverview>;

const PlanInputs = Type.Array(
  Type.Object({ num: Type.Integer(), id: Id, ship_strategy: ShipStrategy, exchange: Type.String() }),
);

export const Plan = Type.Object({
  jid: Id,
  name: Type.String(),
  type: JobType,
  nodes: Type.Array(
    Type.Object({
      id: Id,
      parallelism: Type.Integer(),
      operator: Type.String(),
      operator_strategy: Type.String(),
      /** HTML, as in Flink: operator names are escaped. */
      description: Type.String(),
      inputs: Type.Optional(PlanInputs),
      /** Not in Flink: the edges that lead back to the head of a loop. */
      feedback: Type.Optional(PlanInputs),
      optimizer_properties: Type.Object({}),
    }),
  ),
});
export type Plan = Static<typeof Plan>;

export const JobPlan = Type.Object({ plan: Plan });
export type JobPlan = Static<typeof JobPlan>;

export const JobDetails = Type.Object({
  jid: Id,
  'application-id': Id,
  name: Type.String(),
  isStoppable: Type.Boolean(),
  state: JobStatus,
  'job-type': JobType,
  ...timeSpan,
  maxParallelism: Type.Integer(),
  now: Type.Integer(),
  timestamps: ByState,
  vertices: Type.Array(
    Type.Object({
      id: Id,
      slotSharingGroupId: Id,
      name: Type.String(),
      maxParallelism: Type.Integer(),
      parallelism: Type.Integer(),
      status: TaskStatus,
      ...timeSpan,
      tasks: ByState,
      metrics: IoMetrics,
    }),
  ),
  'status-counts': ByState,
  plan: Plan,
  'pending-operators': Type.Integer(),
  // Not in Flink:
  /** On a Flink cluster, only of a millrace job that has finished. */
  'dropped-records': Type.Optional(DroppedRecords),
  warnings: Type.Array(Type.String()),
  /** While it is CREATED: what it waits for, as a sentence. */
  'waiting-for': Nullable(Type.String()),
  progress: Type.Optional(BatchProgress),
  restarts: Type.Integer(),
  /** The newest checkpoint or savepoint that the job has completed or was restored from. */
  'restore-path': Nullable(Type.String()),
});
export type JobDetails = Static<typeof JobDetails>;

export const JobExceptions = Type.Object({
  exceptionHistory: Type.Object({
    entries: Type.Array(
      Type.Object({
        exceptionName: Type.String(),
        stacktrace: Type.String(),
        timestamp: Type.Integer(),
        failureLabels: Type.Object({}),
        taskName: Type.Optional(Type.String()),
        endpoint: Type.Optional(Type.String()),
        taskManagerId: Type.Optional(Id),
        concurrentExceptions: Type.Array(Type.Unknown()),
        // Not in Flink:
        failure: JobFailure,
      }),
    ),
    truncated: Type.Boolean(),
  }),
});
export type JobExceptions = Static<typeof JobExceptions>;

export const JobConfig = Type.Object({
  jid: Id,
  name: Type.String(),
  'execution-config': Type.Object({
    'restart-strategy': Type.String(),
    'job-parallelism': Type.Integer(),
    'object-reuse-mode': Type.Boolean(),
    'user-config': Type.Object({}),
  }),
});
export type JobConfig = Static<typeof JobConfig>;

export const ExecutionResult = Type.Object({
  status: Type.Object({ id: Type.Enum(['IN_PROGRESS', 'COMPLETED']) }),
  'job-execution-result': Type.Optional(
    Type.Object({
      id: Id,
      name: Type.String(),
      'application-id': Id,
      'application-status': Type.Enum(['SUCCEEDED', 'FAILED', 'CANCELED']),
      'accumulator-results': Type.Object({}),
      'net-runtime': Type.Integer(),
      'start-time': Type.Integer(),
      'end-time': Type.Integer(),
      'failure-cause': Type.Optional(Type.Object({ class: Type.String(), 'stack-trace': Type.String() })),
    }),
  ),
});
export type ExecutionResult = Static<typeof ExecutionResult>;

const bound = Type.Integer({ minimum: -1, maximum: 32_768 });

/** By vertex id. As a bound, -1 stands for the least or the most that is possible. */
export const ResourceRequirements = Type.Record(
  Type.String(),
  Type.Object({ parallelism: Type.Object({ lowerBound: bound, upperBound: bound }) }),
);
export type ResourceRequirements = Static<typeof ResourceRequirements>;

const application = {
  id: Id,
  name: Type.String(),
  status: Type.Enum(['CREATED', 'RUNNING', 'CANCELING', 'FINISHED', 'FAILED', 'CANCELED']),
  ...timeSpan,
};

/** Each job is an application, with the same id. */
export const ApplicationOverview = Type.Object({ ...application, jobs: ByState });
export type ApplicationOverview = Static<typeof ApplicationOverview>;

export const ApplicationDetails = Type.Object({ ...application, timestamps: ByState, jobs: Type.Array(JobOverview) });
export type ApplicationDetails = Static<typeof ApplicationDetails>;
