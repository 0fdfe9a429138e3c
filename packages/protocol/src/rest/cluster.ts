import { Type, type Static } from 'typebox';
import { Id } from '../common.ts';

export const ClusterOverview = Type.Object({
  taskmanagers: Type.Integer(),
  'slots-total': Type.Integer(),
  'slots-available': Type.Integer(),
  'jobs-running': Type.Integer(),
  'jobs-finished': Type.Integer(),
  'jobs-cancelled': Type.Integer(),
  'jobs-failed': Type.Integer(),
  'flink-version': Type.String(),
  'flink-commit': Type.String(),
});
export type ClusterOverview = Static<typeof ClusterOverview>;

export const DashboardConfig = Type.Object({
  'refresh-interval': Type.Integer(),
  'timezone-name': Type.String(),
  'timezone-offset': Type.Integer(),
  'flink-version': Type.String(),
  'flink-revision': Type.String(),
  features: Type.Object({
    'web-submit': Type.Boolean(),
    'web-cancel': Type.Boolean(),
    'web-rescale': Type.Boolean(),
    'web-history': Type.Boolean(),
  }),
});
export type DashboardConfig = Static<typeof DashboardConfig>;

export const TaskManagers = Type.Object({
  taskmanagers: Type.Array(
    Type.Object({
      id: Id,
      path: Type.String(),
      dataPort: Type.Integer(),
      jmxPort: Type.Integer(),
      timeSinceLastHeartbeat: Type.Integer(),
      slotsNumber: Type.Integer(),
      freeSlots: Type.Integer(),
      hardware: Type.Object({
        cpuCores: Type.Integer(),
        physicalMemory: Type.Integer(),
        freeMemory: Type.Integer(),
        managedMemory: Type.Integer(),
      }),
    }),
  ),
});
export type TaskManagers = Static<typeof TaskManagers>;
