import { Type } from 'typebox';
import {
  ClusterOverview,
  Configuration,
  DashboardConfig,
  Environment,
  TaskManager,
  TaskManagerDetails,
  ThreadDump,
} from '../../rest/cluster.ts';
import type { Routes } from '../../route.ts';

export const clusterApi = {
  'GET /overview': { summary: 'Slots, and jobs by state', access: 'read', response: { 200: ClusterOverview } },
  'GET /config': { summary: 'The version, time zone and features', access: 'read', response: { 200: DashboardConfig } },
  'DELETE /cluster': {
    summary: 'Suspends every job and stops the server',
    access: 'write',
    /** The address of the Flink cluster that it stood in front of, where the jobs go on. */
    response: { 200: Type.Object({ flink: Type.Optional(Type.String()) }) },
  },
  'GET /openapi.json': {
    summary: 'This API, as an OpenAPI 3.1 document',
    access: 'read',
    response: { 200: Type.Object({}, { additionalProperties: true }) },
  },
  'GET /taskmanagers': {
    summary: 'This machine, as the one task manager',
    access: 'read',
    response: { 200: Type.Object({ taskmanagers: Type.Array(TaskManager) }) },
  },
  'GET /taskmanagers/:taskManagerId': {
    summary: 'This machine, with the slots that jobs hold',
    access: 'read',
    response: { 200: TaskManagerDetails },
  },
  'GET /taskmanagers/:taskManagerId/thread-dump': {
    summary: 'The stack of each thread of each running job',
    access: 'data',
    response: { 200: ThreadDump },
  },
  'GET /jobmanager/config': { summary: "The server's settings", access: 'read', response: { 200: Configuration } },
  'GET /jobmanager/environment': {
    summary: 'The Node that runs the server',
    access: 'read',
    response: { 200: Environment },
  },
} satisfies Routes;
