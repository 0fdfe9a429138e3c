import { createHashRouter } from 'react-router';
import { Loading } from '../common/loading.tsx';
import { OverviewPage } from '../overview/overview-page.tsx';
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
          { index: true, Component: OverviewPage },
          { path: 'submit', lazy: { Component: async () => (await import('../submit/submit-page.tsx')).SubmitPage } },
          {
            path: 'jobs/:jobId',
            lazy: { Component: async () => (await import('../job/job-page.tsx')).JobPage },
            children: [
              { index: true, lazy: { Component: async () => (await import('../job/graph-tab.tsx')).GraphTab } },
              {
                path: 'checkpoints',
                lazy: {
                  Component: async () => (await import('../job/checkpoints/checkpoints-tab.tsx')).CheckpointsTab,
                },
              },
              { path: 'output', lazy: { Component: async () => (await import('../job/output-tab.tsx')).OutputTab } },
            ],
          },
          { path: '*', Component: MissingPage },
        ],
      },
    ],
  },
]);
