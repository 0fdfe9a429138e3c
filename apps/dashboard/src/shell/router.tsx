import { createHashRouter } from 'react-router';
import { clusterRoutes } from '../cluster/routes.ts';
import { lazyPage } from '../common/lazy-page.ts';
import { Loading } from '../common/loading.tsx';
import { isOnFlink } from '../flink/engine.ts';
import { tabRoutes } from '../job/routes.ts';
import { overviewRoutes } from '../overview/routes.ts';
import { BrokenPage, MissingPage } from './error-pages.tsx';
import { Shell } from './shell.tsx';

// Routes follow a `#`, since paths such as /jobs belong to the REST API.
export const router = createHashRouter([
  {
    Component: Shell,
    children: [
      {
        ErrorBoundary: BrokenPage,
        HydrateFallback: Loading,
        children: [
          ...overviewRoutes,
          ...clusterRoutes,
          { path: 'submit', ...lazyPage(() => import('../submit/submit-page.tsx')) },
          ...(isOnFlink ? [] : [{ path: 'sql', ...lazyPage(() => import('../sql/sql-page.tsx')) }]),
          { path: 'jobs/:jobId', ...lazyPage(() => import('../job/job-page.tsx')), children: tabRoutes },
          { path: '*', Component: MissingPage },
        ],
      },
    ],
  },
]);
