import { Type } from 'typebox';
import { Id } from '../common.ts';
import { CompleteStatement, ConfigureSession, DeployScript, ExecuteStatement, OpenSession } from '../rest/sql.ts';
import { SqlCatalogs, SqlCheck, SqlCompletion, SqlResults, SqlStatus } from '../rest/sql.ts';
import type { Routes } from '../route.ts';

export * from '../rest/sql.ts';

const Empty = Type.Object({});

export const sqlRoutes = {
  'GET /info': {
    summary: "The product's name and version",
    access: 'read',
    response: { 200: Type.Object({ productName: Type.String(), version: Type.String() }) },
  },
  'GET /api_versions': {
    summary: 'The versions of the SQL gateway',
    access: 'read',
    response: { 200: Type.Object({ versions: Type.Array(Type.String()) }) },
  },
  'POST /sessions': {
    summary: 'Opens a SQL session',
    access: 'write',
    body: OpenSession,
    response: { 200: Type.Object({ sessionHandle: Type.String() }) },
  },
  'GET /sessions/:sessionHandle': {
    summary: "A session's settings",
    access: 'data',
    response: { 200: Type.Object({ properties: Type.Record(Type.String({ pattern: '^' }), Type.String()) }) },
  },
  'DELETE /sessions/:sessionHandle': {
    summary: 'Closes a session, and cancels its queries',
    access: 'write',
    response: { 200: Type.Object({ status: Type.String() }) },
  },
  'POST /sessions/:sessionHandle/heartbeat': {
    summary: 'Keeps a session open',
    access: 'write',
    response: { 200: Empty },
  },
  'POST /sessions/:sessionHandle/configure-session': {
    summary: 'Carries out a statement that has no result, such as CREATE or SET, and answers when it is done',
    access: 'write',
    body: ConfigureSession,
    response: { 200: Empty },
  },
  'POST /sessions/:sessionHandle/statements': {
    summary: 'Starts one statement',
    access: 'write',
    body: ExecuteStatement,
    response: { 200: Type.Object({ operationHandle: Type.String() }) },
  },
  'POST /sessions/:sessionHandle/scripts': {
    summary: 'Submits a script as one job, whose id is the clusterID',
    access: 'write',
    body: DeployScript,
    response: { 200: Type.Object({ clusterID: Id }) },
  },
  'GET /sessions/:sessionHandle/complete-statement': {
    summary: "Completes the word at a position. Flink's clients send these fields as a JSON body, which works too",
    access: 'data',
    query: CompleteStatement,
    response: { 200: Type.Object({ candidates: Type.Array(Type.String()) }) },
  },
  'GET /sessions/:sessionHandle/completions': {
    summary: "Every word that a session's statements might use",
    access: 'data',
    response: { 200: Type.Object({ completions: Type.Array(SqlCompletion) }) },
  },
  'GET /sessions/:sessionHandle/catalogs': {
    summary: 'The catalogs, databases, tables and columns that a session sees',
    access: 'data',
    response: { 200: SqlCatalogs },
  },
  'POST /sessions/:sessionHandle/check': {
    summary: 'Splits a script into statements and finds its first fault, without changing or running anything',
    // The files that it names are read.
    access: 'write',
    body: Type.Object({ script: Type.String() }, { additionalProperties: false }),
    response: { 200: SqlCheck },
  },
  'GET /sessions/:sessionHandle/operations/:operationHandle/status': {
    summary: 'How a statement is doing',
    access: 'data',
    response: { 200: SqlStatus },
  },
  'GET /sessions/:sessionHandle/operations/:operationHandle/result/:token': {
    summary: "A page of a statement's results. Tokens count from 0, and the latest may be asked for again",
    access: 'data',
    query: Type.Object({ rowFormat: Type.Optional(Type.Enum(['JSON', 'PLAIN_TEXT', 'json', 'plain_text'])) }),
    response: { 200: SqlResults },
  },
  'POST /sessions/:sessionHandle/operations/:operationHandle/cancel': {
    summary: "Cancels a statement, and a query's job",
    access: 'write',
    response: { 200: SqlStatus },
  },
  'DELETE /sessions/:sessionHandle/operations/:operationHandle/close': {
    summary: "Forgets a statement, and cancels a query's job",
    access: 'write',
    response: { 200: SqlStatus },
  },
} satisfies Routes;
