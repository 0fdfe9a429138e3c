import { checkpointRoutes } from './checkpoints.ts';
import { clusterRoutes } from './cluster.ts';
import { codeRoutes } from './code.ts';
import { healthRoutes } from './health.ts';
import { historyRoutes } from './history.ts';
import { inputRoutes } from './inputs.ts';
import { inspectionRoutes } from './inspection.ts';
import { jarRoutes } from './jars.ts';
import { jobRoutes } from './jobs.ts';
import { lifecycleRoutes } from './lifecycle.ts';
import { logRoutes } from './logs.ts';
import type { Routes } from './lookup.ts';
import { metricRoutes } from './metrics.ts';
import { monitoringRoutes } from './monitoring.ts';
import { openapiRoutes } from './openapi.ts';
import { operationRoutes } from './operations.ts';
import { settingsRoutes } from './settings.ts';
import { skewRoutes } from './skew.ts';
import { sqlSessionRoutes } from './sql-sessions.ts';
import { submitRoute } from './submit.ts';
import { usageRoutes } from './usage.ts';
import { vertexRoutes } from './vertices.ts';
import { watermarkRoutes } from './watermarks.ts';

export const ROUTES: readonly Routes[] = [
  ...[clusterRoutes, submitRoute, codeRoutes, operationRoutes, lifecycleRoutes, historyRoutes, logRoutes],
  ...[jobRoutes, vertexRoutes, metricRoutes, watermarkRoutes, checkpointRoutes, jarRoutes, openapiRoutes],
  ...[inspectionRoutes, monitoringRoutes, skewRoutes],
  ...[healthRoutes, settingsRoutes, usageRoutes, inputRoutes, sqlSessionRoutes],
];
