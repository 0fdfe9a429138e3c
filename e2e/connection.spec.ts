import { expect } from '@playwright/test';
import { startTestServer } from '../test/test-support/server.ts';
import { expectAccessible, expectToChange, jobSource, jobStatus, region, test } from './test-support/fixtures.ts';

test.use({ expectedErrors: /WebSocket connection to .* failed|ERR_CONNECTION_(REFUSED|RESET)/ });

const source = jobSource('env.fromSequence(1, Infinity, { perSecond: 20 }).print();');

test('a server that is killed is shown as lost, and the page goes on when it is back', async ({ page, server }) => {
  await page.goto(`/#/jobs/${await server.submit({ source })}`);
  const [output, subtask] = [region(page, 'Latest output'), region(page, 'Vertex').locator('tbody tr').first()];
  await expectToChange(output);
  // Its code is fetched last, and must be there before the server goes.
  await expect(page.locator('.recharts-wrapper').first()).toBeVisible();
  await page.evaluate('window.isSamePage = true');

  await server.kill();
  const notice = page.getByRole('alert', { name: 'No connection to the server' });
  await expect(notice).toBeVisible();
  await expectAccessible(page);

  const successor = await startTestServer({ args: ['--port', new URL(server.url).port], dataDir: server.dataDir });
  try {
    await expect(notice).toBeHidden();
    await expect(jobStatus(page)).toHaveText('Running');
    // The one comes with the job, and the other from a route that is watched.
    for (const live of [output, output, subtask, subtask]) await expectToChange(live);
    await successor.submit({ source, name: 'After the restart' });
    await page.getByRole('link', { name: 'Overview' }).click();
    await expect(region(page, 'Running jobs')).toContainText('After the restart');
    expect(await page.evaluate('window.isSamePage')).toBe(true);
  } finally {
    await successor.stop();
  }
});

test.describe('with a newer dashboard on the server', () => {
  test.use({ expectedErrors: /404|imported module|preload CSS/ });

  test('a page whose files have gone says so, and a reload mends it', async ({ page }) => {
    await page.goto('/');
    await expect(page.getByText('Nothing is running')).toBeVisible();
    await page.route('**/assets/*.js', (route) => route.fulfill({ status: 404 }));
    await page.getByRole('navigation').getByRole('link', { name: 'Job manager' }).click();
    await expect(page.getByRole('main')).toContainText('may have a newer dashboard');
    await page.unrouteAll({ behavior: 'wait' });
    await page.getByRole('button', { name: 'Reload' }).click();
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Job manager');
  });
});
