import { Type, type Static } from 'typebox';
import { CodeLocation, Id } from '../common.ts';

/** The body of `POST /jobs`, with exactly one of `source` and `bundle`. */
export const Submission = Type.Object(
  {
    name: Type.Optional(Type.String({ minLength: 1, maxLength: 200 })),
    /** TypeScript or JavaScript text. */
    source: Type.Optional(Type.String()),
    /** The code of a job that is already bundled with its imports. */
    bundle: Type.Optional(Type.String()),
    /** The submitter's folder. Relative paths resolve there if the server's machine has it. */
    cwd: Type.Optional(Type.String()),
    args: Type.Optional(Type.Array(Type.String({ pattern: '^[^\\u0000]*$' }))),
    parallelism: Type.Optional(Type.Integer({ minimum: 1 })),
  },
  { additionalProperties: false },
);
export type Submission = Static<typeof Submission>;

export const Submitted = Type.Object({ jobid: Id });
export type Submitted = Static<typeof Submitted>;

/** The body of every refusal. `location` is added for a source that does not compile. */
export const ErrorReply = Type.Object({
  errors: Type.Array(Type.String({ pattern: '^[^\\u0000]*$' })),
  location: Type.Optional(CodeLocation),
});
export type ErrorReply = Static<typeof ErrorReply>;
