export const SQL_LIMITS = {
  scriptLength: 4_000_000,
  compileMs: 45_000,
  compilerBytes: 1024 * 2 ** 20,
  /** Each has a process. */
  compilations: 4,
  /** Of the JSON of a compiled script with the catalog, and of one row. The server's one thread has to read it. */
  messageLength: 16 * 2 ** 20,
  sessions: 256,
  idleMs: 600_000,
  /** In one session. Past it, the oldest that has nothing more to give is forgotten. */
  operations: 100,
  /** In all sessions: those whose changes have not all been fetched. */
  queries: 256,
  /** Of the changes that wait for a fetch. Then their job is held back. */
  pageLength: 2 ** 20,
};

export type SqlLimits = typeof SQL_LIMITS;
