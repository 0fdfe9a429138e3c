import { expect } from '@playwright/test';
import { createClient } from '../packages/protocol/src/client.ts';
import { startTestServer } from '../test/test-support/server.ts';
import { jobSource, region, test as base } from './test-support/fixtures.ts';

const [token, readToken] = ['the-full-token-0123456789', 'the-read-token-0123456789'];

const test = base.extend({
  server: async ({ serverArgs }, use) => {
    const env = { MILLRACE_TOKEN: token, MILLRACE_READ_TOKEN: readToken };
    const server = await startTestServer({ args: serverArgs, env });
    await use(server);
    await server.stop();
  },
});
test.use({ expectedErrors: /401|WebSocket/ });

test('a read-only token sees where a job failed and what keeps state, but no data', async ({ page, server }) => {
  const source = jobSource(`env.fromCollection(['private']).keyBy((word) => word).reduce((a) => a).name('Keeper')
    .map((word) => { throw new TypeError(word); }).print();`);
  const jobId = await createClient(server.url, { token }).submit({ source });
  await page.goto(`/#/jobs/${jobId}/exceptions`);
  await page.getByLabel('Token', { exact: true }).fill(readToken);
  await page.keyboard.press('Enter');
  await expect(region(page, 'Root cause')).toContainText(/TypeError.*job\.ts:4:/);
  await expect(page.locator('body')).not.toContainText(/private|fromCollection/);

  for (const tab of ['results', 'dropped', 'state?key=private']) {
    await page.goto(`/#/jobs/${jobId}/${tab}`);
    await page.reload();
    await expect(page.getByText('Hidden from a read-only token', { exact: true })).toBeVisible();
  }
  await expect(region(page, 'Steps with state')).toContainText('Keeper');

  await page.goto('/#/sql');
  await expect(page.getByText('A read-only token cannot run SQL')).toBeVisible();
});

test('a read-only token sees the graph and the skew, but no records, stacks or keys', async ({ page, server }) => {
  const source = jobSource(`const seen = env.accumulator('seen');
    env.fromSequence(1, Infinity, { perSecond: 50 })
    .map({ open: ({ accumulator }) => accumulator(seen).add(1), onRecord: () => 'private' })
    .keyBy((word) => word).reduce((a) => a).name('Keeper').print();`);
  const jobId = await createClient(server.url, { token }).submit({ source, parallelism: 2 });
  await page.goto(`/#/jobs/${jobId}?view=flame`);
  await page.getByLabel('Token', { exact: true }).fill(readToken);
  await page.keyboard.press('Enter');
  await region(page, 'Job graph').getByRole('button', { name: 'HASH' }).click();
  for (const name of ['Records', 'Vertex', 'Latest output'])
    await expect(region(page, name)).toContainText('Hidden from a read-only token');

  const accumulators = region(page, 'Vertex').getByRole('link', { name: 'Accumulators' });
  await accumulators.click();
  await expect(accumulators).toHaveAttribute('aria-current');
  await expect(region(page, 'Vertex')).toContainText('Hidden from a read-only token');

  await page.getByRole('link', { name: 'Data skew', exact: true }).click();
  await expect(region(page, 'Data skew').getByRole('row', { name: 'Keeper' })).toContainText('Very uneven');
  await region(page, 'Data skew').getByRole('link', { name: 'Keeper' }).click();
  await expect(region(page, 'Hottest keys')).toContainText('Hidden from a read-only token');
  await expect(page.locator('body')).not.toContainText('private');
});
