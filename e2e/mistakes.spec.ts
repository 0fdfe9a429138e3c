import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { figure, jobSource, jobStatus, region, test, vertex } from './test-support/fixtures.ts';

test.describe('a source that does not compile', () => {
  test.use({ expectedErrors: /status of 400/ });

  test('is refused with its line and column, and kept', async ({ page }) => {
    const source = 'const fine = 1;\nconst broken = ;\n';
    await page.goto('/#/submit');
    const editor = page.getByRole('textbox', { name: 'Source' });
    await editor.fill(source);
    await page.getByRole('button', { name: 'Submit job' }).click();

    await expect(page.getByRole('alert', { name: 'Error at line 2, column 16' })).toContainText('Unexpected ";"');
    await expect(editor).toBeFocused();
    await expect(editor).toHaveJSProperty('selectionStart', source.lastIndexOf(';'));
    await page.reload();
    await expect(editor).toHaveValue(source);
  });
});

test('a failed job shows the cause, the line, the record and a remedy', async ({ page, server }) => {
  const source = jobSource(`
    env.fromCollection([{ id: 1, user: { name: 'a' } }, { id: 2 }])
      .map((order) => order.user.name).name('buyer')
      .print();`);
  await page.goto(`/#/jobs/${await server.submit({ source })}`);

  await expect(jobStatus(page)).toHaveText('Failed');
  const failure = page.getByRole('alert', { name: 'The job failed' });
  await expect(failure).toContainText("TypeError: Cannot read properties of undefined (reading 'name')");
  await expect(figure(failure, 'Your code')).toContainText('order.user.name');
  await expect(figure(failure, 'Place')).toHaveText(/\.ts:4:\d+$/);
  await expect(figure(failure, 'Operator')).toHaveText('buyer, subtask 0');
  await expect(figure(failure, 'Record')).toHaveText('{"id":2}');
  await expect(figure(failure, 'Tries')).toContainText('3 times');
  await expect(figure(failure, 'Remedy')).toContainText('skipFailingRecords');
});

test('skipped records are counted and can be downloaded', async ({ page, server }) => {
  const source = jobSource(
    `env.fromCollection(['1', '{oops', '2']).map((s) => JSON.parse(s)).skipFailingRecords().print();`,
  );
  await page.goto(`/#/jobs/${await server.submit({ source })}`);

  await expect(jobStatus(page)).toHaveText('Finished');
  await expect(region(page, 'Subtasks').getByRole('cell').last()).toHaveText('1');
  const download = page.waitForEvent('download');
  await page.getByRole('note', { name: '1 skipped record' }).getByRole('link').click();
  expect(await readFile(await (await download).path(), 'utf8')).toContain('{oops');
});

test('markup in names, output and errors stays text', async ({ page, server }) => {
  const markup = '<img src=x class=injected><b class=injected>bold</b>';
  const source = jobSource(`
    const markup = ${JSON.stringify(markup)};
    console.log(markup);
    env.fromCollection([markup]).map((text) => { throw new Error(text); }).name(markup).print();`);
  await page.goto(`/#/jobs/${await server.submit({ source, name: markup })}`);

  await expect(page.getByRole('heading', { level: 1 })).toHaveText(markup);
  await expect(vertex(page, markup)).toBeVisible();
  await expect(figure(page.getByRole('alert'), 'Record')).toContainText(markup);
  await expect(region(page, 'Latest output')).toContainText(markup);
  await expect(page.locator('.injected')).toHaveCount(0);
  for (const view of ['Output', 'Overview']) {
    await page.getByRole('link', { name: view, exact: true }).click();
    await expect(region(page, view === 'Output' ? 'Standard output' : 'Completed jobs')).toContainText(markup);
    await expect(page.locator('.injected')).toHaveCount(0);
  }
});

test('a wrong address says so', async ({ page }) => {
  await page.goto('/#/jobs/unknown');
  await expect(page.getByText('No such job')).toBeVisible();
  await page.goto('/#/elsewhere');
  await expect(page.getByText('No such page')).toBeVisible();
});
