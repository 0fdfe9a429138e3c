import { Type, type Static } from 'typebox';
import { CodeLocation, Id, Nullable } from '../common.ts';
import { Plan } from '../rest/jobs.ts';
import { DryRun, Submission } from '../rest/submission.ts';
import type { Routes } from '../route.ts';

const closed = { additionalProperties: false };

export const CodeCheck = Type.Object({
  /** The first thing that keeps it from compiling. Types are not checked. */
  problem: Nullable(Type.Object({ message: Type.String(), location: Type.Optional(CodeLocation) })),
});
export type CodeCheck = Static<typeof CodeCheck>;

export const Preview = Type.Object({ plan: Plan, ...DryRun.properties });
export type Preview = Static<typeof Preview>;

export const JobCode = Type.Object({
  version: Type.Integer(),
  args: Type.Array(Type.String()),
  /** The savepoints that its line of checkpoints began with. */
  startedFrom: Type.Array(Type.String()),
  /** The user's own files. None if the code is no longer kept, or came without a source map. */
  sources: Type.Array(Type.Object({ file: Type.String(), text: Type.String() })),
  /** It has one source and no cached files, so that text can be edited and sent as an upgrade. */
  isOneText: Type.Boolean(),
  /** For a SQL job, whose one source is then `script.sql`, with its passwords hidden: what EXPLAIN says of it. */
  sqlPlan: Type.Optional(Type.String()),
});
export type JobCode = Static<typeof JobCode>;

export const codeRoutes = {
  'POST /code/check': {
    summary: "Compile a job's text, and run none of it",
    // Its imports are read from the server's disk.
    access: 'write',
    // With `jobId`, they are looked for where an upgrade of that job would.
    body: Type.Object({ source: Type.String(), jobId: Type.Optional(Id) }, closed),
    response: { 200: CodeCheck },
  },
  'POST /code/plan': {
    summary: 'Run a script as far as execute(), and give its plan and what it would restore',
    access: 'write',
    body: Type.Omit(Submission, ['dryRun', 'upgrade', 'timeout'], closed),
    response: { 200: Preview },
  },
  'GET /jobs/:jobId/code': {
    summary: "The source and arguments of a job's current version, or of another",
    access: 'data',
    query: Type.Object({ version: Type.Optional(Type.Integer({ minimum: 1 })) }),
    response: { 200: JobCode },
  },
} satisfies Routes;
