import type { RouteObject } from 'react-router';
import { lazyPage } from '../common/lazy-page.ts';
import { FLINK_TABS, isOnFlink } from '../flink/engine.ts';

const all: RouteObject[] = [
  { index: true, ...lazyPage(() => import('./graph/graph-tab.tsx')) },
  { path: 'charts', ...lazyPage(() => import('./charts/charts-tab.tsx')) },
  { path: 'watermarks', ...lazyPage(() => import('./watermarks/watermarks-tab.tsx')) },
  { path: 'results', ...lazyPage(() => import('./results/results-tab.tsx')) },
  { path: 'state', ...lazyPage(() => import('./state/state-tab.tsx')) },
  { path: 'dropped', ...lazyPage(() => import('./dropped/dropped-tab.tsx')) },
  { path: 'exceptions', ...lazyPage(() => import('./exceptions/exceptions-tab.tsx')) },
  { path: 'skew', ...lazyPage(() => import('./skew/skew-tab.tsx')) },
  { path: 'timeline', ...lazyPage(() => import('./timeline/timeline-tab.tsx')) },
  { path: 'checkpoints', ...lazyPage(() => import('./checkpoints/checkpoints-tab.tsx')) },
  { path: 'logs', ...lazyPage(() => import('./logs/logs-tab.tsx')) },
  { path: 'versions', ...lazyPage(() => import('./versions/versions-tab.tsx')) },
  { path: 'configuration', ...lazyPage(() => import('./configuration/configuration-tab.tsx')) },
];

export const tabRoutes = all.filter(({ path = '.' }) => !isOnFlink || FLINK_TABS.some((tab) => tab === path));
