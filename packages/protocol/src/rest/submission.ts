import { Type, type Static } from 'typebox';
import { CodeLocation, Id, Nullable, Parallelism, Path, RestoredStep, StateBackend, TimeSpan } from '../common.ts';

/** Exactly one of `source`, `sql` and `bundle` is required. */
const codeAndSettings = {
  /** TypeScript or JavaScript text. */
  source: Type.Optional(Type.String()),
  /** A script, whose queries and INSERT statements run one after the other. */
  sql: Type.Optional(Type.String()),
  /** The code of a job that is already bundled with its imports. */
  bundle: Type.Optional(Type.String()),
  /** Cached files: base64, by their path from the job's file. */
  files: Type.Optional(Type.Record(Type.String({ pattern: '^' }), Type.String())),
  /** The submitter's folder. Relative paths resolve there if the server's machine has it. */
  cwd: Type.Optional(Type.String()),
  args: Type.Optional(Type.Array(Type.String({ pattern: '^[^\\u0000]*$' }))),
  parallelism: Type.Optional(Parallelism),
  allowNonRestoredState: Type.Optional(Type.Boolean()),
  checkpointInterval: Type.Optional(TimeSpan),
  stateBackend: Type.Optional(StateBackend),
  /** Bytes, or a size such as `512m` or `2g`. */
  memoryLimit: Type.Optional(Type.Union([Type.Number(), Type.String()])),
  /** For an upgrade: how long the running job has to save its state, before its last checkpoint is used. */
  timeout: Type.Optional(TimeSpan),
  /** Answers with a `DryRun`, and starts or changes no job. */
  dryRun: Type.Optional(Type.Boolean()),
};

export const Submission = Type.Object(
  {
    name: Type.Optional(Type.String({ minLength: 1, maxLength: 200 })),
    ...codeAndSettings,
    /** Savepoints or checkpoints to start from. */
    savepointPath: Type.Optional(Type.Union([Path, Type.Array(Path, { minItems: 1 })])),
    /** Upgrades the job of this name, if there is one and it differs. */
    upgrade: Type.Optional(Type.Boolean()),
    allowDuplicateName: Type.Optional(Type.Boolean()),
  },
  { additionalProperties: false },
);
export type Submission = Static<typeof Submission>;

/** Settings that are left out stay as they are. */
export const UpgradeRequest = Type.Object(
  { ...codeAndSettings, triggerId: Type.Optional(Id) },
  { additionalProperties: false },
);
export type UpgradeRequest = Static<typeof UpgradeRequest>;

export const Submitted = Type.Object({
  jobid: Id,
  /** With `upgrade`: what was done. */
  outcome: Type.Optional(Type.Enum(['submitted', 'upgrading', 'unchanged'])),
  /** With `upgrading`: the change to poll. */
  'request-id': Type.Optional(Id),
});
export type Submitted = Static<typeof Submitted>;

export const DryRun = Type.Object({
  /** Null if there is nothing to restore from. */
  report: Nullable(
    Type.Object({
      from: Type.Array(Type.String()),
      checkpointId: Type.Integer(),
      isSavepoint: Type.Boolean(),
      steps: Type.Array(RestoredStep),
    }),
  ),
  /** Why the restore would not go ahead. */
  refusal: Nullable(Type.String()),
});
export type DryRun = Static<typeof DryRun>;

/** The body of every refusal. `location` is added for a source that does not compile. */
export const ErrorReply = Type.Object({
  errors: Type.Array(Type.String()),
  location: Type.Optional(CodeLocation),
});
export type ErrorReply = Static<typeof ErrorReply>;
