// Takes docs/dashboard.png from the built server and its demonstration job: `npx tsx scripts/screenshot.ts`.

import { fileURLToPath } from 'node:url';
import { chromium } from '@playwright/test';
import { launchOptions } from '../e2e/test-support/chromium.ts';
import { startTestServer } from '../test/test-support/server.ts';

const picture = fileURLToPath(new URL('../docs/dashboard.png', import.meta.url));
/** The chart shows a minute. */
const CHART_FILLS_MS = 62_000;

const browser = await chromium.launch(launchOptions);
const server = await startTestServer({ args: ['--demo'] });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, timezoneId: 'UTC' });
  await page.goto(server.url);
  await page.getByRole('region', { name: 'Running jobs' }).getByRole('link').click();
  await page.waitForTimeout(CHART_FILLS_MS);
  await page.screenshot({ path: picture, fullPage: true });
} finally {
  await browser.close();
  await server.stop();
}
