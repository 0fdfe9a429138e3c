import { expect } from '@playwright/test';
import { expectToChange, figure, jobSource, jobStatus, region, test } from './test-support/fixtures.ts';

test('checkpoints complete, and a job whose process is killed restarts from one', async ({ page, server }) => {
  const source = jobSource(
    `console.error(String(process.pid));
    env.fromSequence(1, Infinity, { perSecond: 100 }).map((n) => ({ key: n % 10, n })).keyBy('key').sum('n').print();`,
    "{ restart: { strategy: 'fixed-delay', delay: '3s' } }",
  );
  const jobId = await server.submit({ source, parallelism: 2, checkpointInterval: '1s' });
  await page.goto(`/#/jobs/${jobId}`);
  await page.getByRole('link', { name: 'Checkpoints' }).click();

  const summary = region(page, 'Summary');
  await expect(figure(summary, 'Latest checkpoint')).toContainText(/chk-\d+\.json/);
  await expectToChange(figure(summary, 'Completed'));
  await expect(figure(region(page, 'Settings'), 'Interval')).toHaveText('1 s');

  const savepoint = await server.savepoint(jobId);
  const row = region(page, 'History').getByRole('row').filter({ hasText: savepoint });
  await expect(row).toContainText('Savepoint');
  await row.getByRole('link').click();
  await region(page, 'Vertices').getByRole('link', { name: 'sum' }).click();
  await expect(region(page, 'Subtasks')).toContainText(`${await row.getByRole('link').textContent()}, sum`);
  await expect(region(page, 'Subtasks').getByRole('row', { name: /\d B$/ })).toHaveCount(2);

  process.kill(parseInt(await server.text(`/jobs/${jobId}/stderr`)), 'SIGKILL');
  await expect(page.getByRole('note', { name: 'The job is restarting' })).toContainText('SIGKILL');
  await expect(page.getByRole('note', { name: 'The job has restarted 1 time' })).toContainText('SIGKILL');
  await expect(jobStatus(page)).toHaveText('Running');
  await expect(figure(summary, 'Restores')).toHaveText('1');
  await expect(figure(summary, 'Latest restore')).toContainText(server.dataDir);
  await expectToChange(figure(summary, 'Completed'));

  await server.cancel(jobId);
  await expect(page.getByRole('note', { name: 'Its state is kept' })).toContainText(server.dataDir);
});
