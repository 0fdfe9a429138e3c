import { codeRoutes } from './code.ts';
import { flinkRoutes } from './flink.ts';
import { historyRoutes } from './history.ts';
import { healthRoutes } from './health.ts';
import { inputRoutes } from './inputs.ts';
import { inspectionRoutes } from './inspection.ts';
import { lifecycleRoutes } from './lifecycle.ts';
import { monitoringRoutes } from './monitoring.ts';
import { settingsRoutes } from './settings.ts';
import { skewRoutes } from './skew.ts';
import { sqlRoutes } from './sql.ts';
import { subtaskRoutes } from './subtasks.ts';
import { usageRoutes } from './usage.ts';
import { watermarkRoutes } from './watermarks.ts';

export * from './code.ts';
export * from './flink.ts';
export * from './history.ts';
export * from './health.ts';
export * from './inspection.ts';
export * from './lifecycle.ts';
export * from './monitoring.ts';
export * from './settings.ts';
export * from './skew.ts';
export * from './sql.ts';
export * from './usage.ts';
export * from './watermarks.ts';

/** Every route of the server. */
export const API = {
  ...flinkRoutes,
  ...lifecycleRoutes,
  ...codeRoutes,
  ...historyRoutes,
  ...watermarkRoutes,
  ...healthRoutes,
  ...inspectionRoutes,
  ...monitoringRoutes,
  ...skewRoutes,
  ...subtaskRoutes,
  ...settingsRoutes,
  ...usageRoutes,
  ...inputRoutes,
  ...sqlRoutes,
};
export type Api = typeof API;
