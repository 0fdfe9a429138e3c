import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { startTestServer, type TestServer } from '../../test/test-support/server.ts';

interface Fixtures {
  serverArgs: string[];
  /** The built server, new for each test. */
  server: TestServer;
  /** The console errors that a test brings about on purpose. Any other fails it, as does a request to another origin. */
  expectedErrors: RegExp | undefined;
}

export const test = base.extend<Fixtures>({
  serverArgs: [[], { option: true }],
  expectedErrors: [undefined, { option: true }],
  server: async ({ serverArgs }, use) => {
    const server = await startTestServer({ args: ['--slots', '4', ...serverArgs] });
    await use(server);
    await server.stop();
  },
  baseURL: ({ server }, use) => use(server.url),
  page: async ({ page, server, expectedErrors }, use) => {
    const problems: string[] = [];
    page.on('pageerror', (error) => problems.push(String(error)));
    page.on('console', (message) => {
      if (message.type() === 'error' && !expectedErrors?.test(message.text())) problems.push(message.text());
    });
    page.on('request', (request) => {
      if (new URL(request.url()).origin !== server.url) problems.push(`Requested ${request.url()}`);
    });
    await use(page);
    expect(problems).toEqual([]);
  },
});

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

export const jobStatus = (page: Page) => page.getByRole('status', { name: 'Job status' });

export const vertex = (page: Page, name: string) => region(page, 'Job graph').getByRole('link', { name });

/** The value that follows a label in a list of figures. */
export const figure = (list: Locator, label: string) => list.locator(`dt:text-is("${label}") + dd`);

export async function expectToChange(locator: Locator) {
  await expect(locator).not.toHaveText((await locator.textContent())!);
}

/** A job's source, given the statement that builds its streams. That starts on line 3. */
export function jobSource(streams: string, options = '') {
  return `import { createEnvironment, discard, tumbling } from 'millrace';
const env = createEnvironment(${options});
${streams.trim()}
await env.execute('Test job');`;
}
