import { expect } from '@playwright/test';
import { expectAccessible, expectToChange, figure, jobSource, region, test, vertex } from './test-support/fixtures.ts';

test('a batch job shows its stages, its progress and the time left', async ({ page, server }) => {
  const source = jobSource(`
    env.setRuntimeMode('batch').fromSequence(1, 600, { perSecond: 5 }).rebalance().map((n) => n).name('later').print();`);
  await page.goto(`/#/jobs/${await server.submit({ source })}`);

  const progress = region(page, 'Progress');
  await expect(figure(progress, 'Stage')).toHaveText('1 of 2');
  await expectToChange(figure(progress, 'Input read'));
  await expect(figure(progress, 'Left in this stage')).toHaveText(/^about \d+ (min|s)/, { timeout: 30_000 });
  await expect(vertex(page, 'later')).toContainText(/Waiting its turn.*Stage 2/);
  await expect(page.getByRole('button', { name: 'Cancel' })).toBeVisible();
  await expect(page.getByRole('button', { name: 'Savepoint' })).toBeHidden();
  await expectAccessible(page);
});

test('a loop shows its way back, and its round', async ({ page, server }) => {
  const source = jobSource(`
    env.fromSequence(1, 10).iterateBulk({ maxRounds: 1e9 }, (current) =>
      current.rebalance().mapAsync((n) => new Promise((done) => setTimeout(done, 50, n))).name('step')).print();`);
  await page.goto(`/#/jobs/${await server.submit({ source })}`);

  await expect(region(page, 'Job graph').getByText('FEEDBACK')).toBeAttached();
  await expectToChange(figure(region(page, 'Progress'), 'Round'));
});
