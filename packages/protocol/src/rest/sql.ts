// The bodies of Flink's SQL gateway, and of our additions to it.

import { Type, type Static } from 'typebox';
import { CodeLocation, DroppedRecords, Id, Nullable } from '../common.ts';

const closed = { additionalProperties: false };

/** Flink's clients send null for what they leave out. */
const Properties = Type.Optional(Nullable(Type.Record(Type.String({ pattern: '^' }), Type.String())));
/** As in Flink, it must be 0. */
const executionTimeout = Type.Optional(Nullable(Type.Integer()));

export const OpenSession = Type.Object(
  { sessionName: Type.Optional(Nullable(Type.String({ maxLength: 200 }))), properties: Properties },
  closed,
);

export const ConfigureSession = Type.Object({ statement: Type.String(), executionTimeout }, closed);

/** `executionConfig` holds for this statement alone. */
export const ExecuteStatement = Type.Object(
  { statement: Type.String(), executionTimeout, executionConfig: Properties },
  closed,
);

export const DeployScript = Type.Object(
  {
    script: Type.Optional(Nullable(Type.String())),
    /** A file on the server's machine. */
    scriptUri: Type.Optional(Nullable(Type.String())),
    executionConfig: Properties,
  },
  closed,
);

export const CompleteStatement = Type.Object({
  statement: Type.Optional(Type.String()),
  /** The default is the statement's end. */
  position: Type.Optional(Type.Integer({ minimum: 0 })),
});

/** As in Flink, a query is FINISHED once its job is submitted. It turns to ERROR if that job fails. */
export const SqlStatus = Type.Object({
  status: Type.Enum(['PENDING', 'RUNNING', 'FINISHED', 'CANCELED', 'CLOSED', 'ERROR']),
});
export type SqlStatus = Static<typeof SqlStatus>;

export const SqlColumn = Type.Object({
  name: Type.String(),
  /** `type` is Flink's name, such as INTEGER or TIMESTAMP_WITHOUT_TIME_ZONE. The other fields depend on it. */
  logicalType: Type.Object({ type: Type.String(), nullable: Type.Optional(Type.Boolean()) }),
  comment: Nullable(Type.String()),
});
export type SqlColumn = Static<typeof SqlColumn>;

export const SqlChange = Type.Object({
  kind: Type.Enum(['INSERT', 'UPDATE_BEFORE', 'UPDATE_AFTER', 'DELETE']),
  /** With PLAIN_TEXT, each is a string or null. */
  fields: Type.Array(Type.Unknown()),
});
export type SqlChange = Static<typeof SqlChange>;

export const RowFormat = Type.Enum(['JSON', 'PLAIN_TEXT']);
export type RowFormat = Static<typeof RowFormat>;

/** NOT_READY has only `nextResultUri`, and EOS all but that. A PAYLOAD may have no rows. */
export const SqlResults = Type.Object({
  resultType: Type.Enum(['NOT_READY', 'PAYLOAD', 'EOS']),
  isQueryResult: Type.Optional(Type.Boolean()),
  jobID: Type.Optional(Id),
  resultKind: Type.Optional(Type.Enum(['SUCCESS', 'SUCCESS_WITH_CONTENT'])),
  results: Type.Optional(
    Type.Object({ columns: Type.Array(SqlColumn), rowFormat: RowFormat, data: Type.Array(SqlChange) }),
  ),
  nextResultUri: Type.Optional(Type.String()),
  /** Ours. `types` are the columns' as SQL writes them. `isText` marks one cell to show as it is, such as a plan. */
  about: Type.Optional(
    Type.Object({
      types: Type.Array(Type.String()),
      isUpdating: Type.Boolean(),
      isBounded: Type.Boolean(),
      isText: Type.Boolean(),
      /** With the EOS of a query: the rows that are missing from its results. */
      dropped: Type.Optional(DroppedRecords),
    }),
  ),
});
export type SqlResults = Static<typeof SqlResults>;

export const SqlCheck = Type.Object({
  /** Offsets in the script. They are given even if it has a fault. One that would start a job has its `plan`. */
  statements: Type.Array(
    Type.Object({ start: Type.Integer(), end: Type.Integer(), plan: Type.Optional(Type.String()) }),
  ),
  /** The first fault, of syntax or of meaning. */
  problem: Nullable(Type.Object({ message: Type.String(), location: Type.Optional(CodeLocation) })),
});
export type SqlCheck = Static<typeof SqlCheck>;

export const SqlCompletion = Type.Object({
  kind: Type.Enum(['table', 'column', 'function', 'keyword', 'setting']),
  text: Type.String(),
  /** How a function is called, or the table of a column. */
  detail: Type.Optional(Type.String()),
});
export type SqlCompletion = Static<typeof SqlCompletion>;

export const SqlTable = Type.Object({
  name: Type.String(),
  kind: Type.Enum(['table', 'view']),
  isTemporary: Type.Boolean(),
  connector: Nullable(Type.String()),
  /** None for a view that no longer compiles. */
  columns: Type.Array(Type.Object({ name: Type.String(), type: Type.String() })),
});
export type SqlTable = Static<typeof SqlTable>;

const SqlDatabase = Type.Object({
  name: Type.String(),
  tables: Type.Array(SqlTable),
  functions: Type.Array(Type.String()),
});

export const SqlCatalogs = Type.Object({
  current: Type.Object({ catalog: Type.String(), database: Type.String() }),
  catalogs: Type.Array(Type.Object({ name: Type.String(), databases: Type.Array(SqlDatabase) })),
});
export type SqlCatalogs = Static<typeof SqlCatalogs>;
