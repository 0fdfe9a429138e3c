import { expect, type Page } from '@playwright/test';
import { writeFileSync } from 'node:fs';
import { expectAccessible, expectToChange, MARKUP, region, test } from './test-support/fixtures.ts';

const editor = (page: Page) => page.getByRole('textbox', { name: 'Script' });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole('navigation', { name: 'Output' }).getByRole('link', { name });
const rows = (page: Page) => region(page, 'Result').locator('tbody tr');
const extent = (page: Page) => page.getByRole('note', { name: 'Extent of the result' });
const steps = (page: Page) => region(page, 'Statements').getByRole('listitem');

async function type(page: Page, script: string) {
  await editor(page).press('ControlOrMeta+a');
  await page.keyboard.insertText(script);
}

async function linkedJob(page: Page) {
  return (await page.getByRole('link', { name: /^Job \w{8}$/ }).getAttribute('href'))!.split('/').at(-1)!;
}

// A refused statement, and what was under way when its session closed.
test.use({ expectedErrors: /status of 40[04]/ });

test('the example updates in place until it is stopped, or the page is left', async ({ page, server }) => {
  await page.goto('/#/');
  await page.getByRole('link', { name: 'SQL', exact: true }).click();
  await tab(page, 'State grows').click();
  await expect(region(page, 'Plan of statement 2').getByRole('note')).toContainText('state only grows');

  await tab(page, 'Table').click();
  await editor(page).press('ControlOrMeta+Enter');
  await expect(rows(page)).toHaveCount(5);
  await expectToChange(rows(page).filter({ hasText: 'Apples' }));
  await expect(rows(page)).toHaveCount(5);
  await tab(page, 'Chart').click();
  await region(page, 'Chart').getByLabel('Value').selectOption('sales');
  await expect(region(page, 'Chart').getByRole('figure')).toContainText(/sales per item.*Cheese/);

  const stopped = await linkedJob(page);
  await button(page, 'Stop').click();
  await expect(steps(page)).toHaveText([/Done.*CREATE/, /Stopped.*SELECT/]);
  await expect(extent(page)).toContainText('did not reach its end');
  await server.waitForState(stopped, 'CANCELED');
  await tab(page, 'Changes').click();
  await expect(region(page, 'Result')).toContainText(/\+U after update.*-U before update/);
  await expectAccessible(page);

  const opening = page.waitForRequest(/\/statements$/);
  await button(page, 'Run').click();
  const sessionHandle = (await opening).url().split('/').at(-2)!;
  await expect(steps(page).last()).toContainText('Running');
  const left = await linkedJob(page);
  await page.getByRole('link', { name: 'Overview' }).click();
  await server.waitForState(left, 'CANCELED');
  const session = () => server.call('GET /sessions/:sessionHandle', { params: { sessionHandle } });
  await expect.poll(() => session().catch(({ status }) => status)).toBe(404);
});

test('values are shown exactly and as text, and rows that are left out are counted', async ({ page }, info) => {
  const file = info.outputPath('numbers.csv');
  writeFileSync(file, [...Array(10_005).keys(), '"unclosed'].join('\n'));
  await page.goto('/#/sql');
  await type(
    page,
    `SELECT 9007199254740993 AS big, 12345678901234567890.10 AS exact, CAST(NULL AS STRING) AS nothing,
  'NULL' AS word, '${MARKUP}' AS \`<b>name</b>\`;
CREATE TEMPORARY TABLE numbers (n INT) WITH ('connector' = 'filesystem', 'path' = '${file}',
  'format' = 'csv', 'csv.ignore-parse-errors' = 'true');
SELECT n FROM numbers`,
  );
  await button(page, 'Run').click();
  await expect(extent(page)).toContainText('Only 10,000 of 10,005 rows are held');
  await expect(page.getByText('left out of this result: 0 late, 1 skipped')).toBeVisible();
  await tab(page, 'Chart').click();
  await expect(region(page, 'Chart').locator('.recharts-area-curve')).toHaveCount(1);

  await tab(page, 'Table').click();
  await button(page, 'Show result').click();
  const cells = rows(page).getByRole('cell');
  await expect(cells).toHaveText(['9007199254740993', '12345678901234567890.10', 'NULL', 'NULL', MARKUP]);
  await expect(cells.nth(2)).toHaveAccessibleName('No value');
  await expect(cells.nth(3)).toHaveAccessibleName('NULL');
  await expect(region(page, 'Result').getByRole('columnheader').last()).toContainText('<b>name</b>');
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 375, height: 700 });
  await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
});

test('names come from the catalog, faults are marked, and an INSERT leads to its job', async ({ page, server }) => {
  await page.goto('/#/sql');
  await type(page, "CREATE TABLE ledger (`order` INT, amount DECIMAL(9, 2)) WITH ('connector' = 'print')");
  await button(page, 'Run').click();
  await expect(button(page, 'amount DECIMAL(9, 2)')).toBeVisible();

  await type(page, 'SELECT 1;\nSELECT 2; SELECT nope FROM (VALUES (1)) AS t (n)');
  await expect(page.getByRole('status', { name: 'Check of the code' })).toContainText(/Line 2, column 18.*nope/);
  await expect(page.locator('.cm-lintRange-error')).toHaveText('nope');
  for (let left = 'SELECT nope FROM (VALUES (1)) AS t (n)'.length; left > 0; left--)
    await page.keyboard.press('Shift+ArrowLeft');
  await button(page, 'Run selection').click();
  await expect(page.getByRole('alert', { name: 'Nothing was run' })).toContainText('Line 2, column 18');

  await type(page, 'SELECT regexp_repl');
  await expect(page.getByRole('option', { name: /REGEXP_REPLACE.*\(.*\)/ })).toBeVisible();
  await type(page, 'INSERT INTO ledg');
  await page.getByRole('option', { name: 'ledger' }).click();
  await page.keyboard.insertText(' (');
  await button(page, 'order INT').press('Enter');
  await page.keyboard.insertText(') VALUES (7)');
  const script = 'INSERT INTO ledger (`order`) VALUES (7)';
  await expect(editor(page)).toHaveText(script);
  await page.reload();
  await expect(editor(page)).toHaveText(script);

  await button(page, 'Run').click();
  const jobId = await linkedJob(page);
  await expect(steps(page)).toHaveText([/Done.*Finished/]);
  expect(await server.stdout(jobId)).toContain('7');
  await page.goto(`/#/jobs/${jobId}/versions`);
  await expect(region(page, 'Version 1')).toContainText(script);
  await expect(region(page, 'Version 1')).toContainText('Sink(table=[ledger])');
});
