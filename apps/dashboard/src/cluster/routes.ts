import type { RouteObject } from 'react-router';
import { lazyPage } from '../common/lazy-page.ts';
import { isOnFlink } from '../flink/engine.ts';

const ofFlink: RouteObject[] = [
  { path: 'task-managers', ...lazyPage(() => import('../flink/task-managers-page.tsx')) },
  { path: 'job-manager', ...lazyPage(() => import('../flink/job-manager-page.tsx')) },
];

const ofThisMachine: RouteObject[] = [
  { path: 'task-managers', ...lazyPage(() => import('./task-manager/list-page.tsx')) },
  {
    path: 'task-managers/:taskManagerId',
    ...lazyPage(() => import('./task-manager/task-manager-page.tsx')),
    children: [
      { index: true, ...lazyPage(() => import('./task-manager/metrics-tab.tsx')) },
      { path: 'logs', ...lazyPage(() => import('./task-manager/stderr-tab.tsx')) },
      { path: 'stdout', ...lazyPage(() => import('./task-manager/stdout-tab.tsx')) },
      { path: 'log-list', ...lazyPage(() => import('./task-manager/log-list-tab.tsx')) },
      { path: 'thread-dump', ...lazyPage(() => import('./task-manager/thread-dump-tab.tsx')) },
    ],
  },
  {
    path: 'job-manager',
    ...lazyPage(() => import('./job-manager/job-manager-page.tsx')),
    children: [
      { index: true, ...lazyPage(() => import('./job-manager/metrics-tab.tsx')) },
      { path: 'configuration', ...lazyPage(() => import('./job-manager/configuration-tab.tsx')) },
      { path: 'logs', ...lazyPage(() => import('./job-manager/logs-tab.tsx')) },
      { path: 'log-list', ...lazyPage(() => import('./job-manager/log-list-tab.tsx')) },
    ],
  },
];

export const clusterRoutes = isOnFlink ? ofFlink : ofThisMachine;
