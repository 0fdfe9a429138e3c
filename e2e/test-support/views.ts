import { expect, type Page } from '@playwright/test';
import type { Client } from '../../packages/protocol/src/client.ts';

const JOB_TABS =
  'charts watermarks results state dropped exceptions skew timeline checkpoints logs versions configuration';
/** Benchmarks use this too, outside the test runner and its settings. */
const PATIENCE = { timeout: 30_000 };
const VERTEX_VIEWS = 'watermarks backpressure accumulators metrics flame';

/** The address of every view of a job that has its graph, by a name. */
export async function jobViews(
  client: Pick<Client, 'call'>,
  jobId: string,
): Promise<[name: string, address: string][]> {
  const { edges } = await client.call('GET /jobs/:jobId/edges', { params: { jobId } });
  const edge = edges.find(({ isChained }) => !isChained) ?? edges[0];
  const [job, vertex] = [`/#/jobs/${jobId}`, edge.to.vertexId];
  return [
    ['graph', job],
    ['edge', `${job}?edge=${edge.id}`],
    ...VERTEX_VIEWS.split(' ').map((view): [string, string] => [
      `vertex-${view}`,
      `${job}?vertex=${vertex}&view=${view}`,
    ]),
    ...JOB_TABS.split(' ').map((tab): [string, string] => [tab, `${job}/${tab}`]),
  ];
}

export async function serverViews(client: Pick<Client, 'call'>): Promise<[name: string, address: string][]> {
  const [{ id }] = (await client.call('GET /taskmanagers')).taskmanagers;
  const under = (name: string, path: string, tabs: string): [string, string][] => [
    [name, `/#/${path}`],
    ...tabs.split(' ').map((tab): [string, string] => [`${name}-${tab}`, `/#/${path}/${tab}`]),
  ];
  return [
    ['overview', '/#/'],
    ['running', '/#/jobs/running'],
    ['completed', '/#/jobs/completed'],
    ['task-managers', '/#/task-managers'],
    ...under('task-manager', `task-managers/${id}`, 'logs stdout log-list thread-dump'),
    ...under('job-manager', 'job-manager', 'configuration logs log-list'),
    ['submit', '/#/submit'],
    ['sql', '/#/sql'],
  ];
}

/** Loads a view afresh, and waits until nothing in it is loading. */
export async function show(page: Page, address: string) {
  await page.goto('about:blank');
  await page.goto(address);
  await expect(page.locator('main h1')).toBeVisible(PATIENCE);
  await expect(page.locator('main .mantine-Loader-root')).toHaveCount(0, PATIENCE);
}
