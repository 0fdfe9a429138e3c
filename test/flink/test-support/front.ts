// A server in front of a cluster, as its users reach it: by HTTP, by the CLI and in Chromium.

import { readFileSync } from 'node:fs';
import { type IncomingMessage, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { chromium, expect } from '@playwright/test';
import { onTestFinished } from 'vitest';
import { launchOptions } from '../../../e2e/test-support/chromium.ts';
import { installFlink } from '../../../scripts/services/flink.ts';
import { cachedFolder, runProgram } from '../../../scripts/services/install.ts';
import { runCli, startCliServer } from '../../test-support/cli.ts';

const PATIENCE_MS = 120_000;
const TOKEN = 'the-token-of-the-owner';
export const READ_TOKEN = 'the-token-of-a-reader';

export const see = expect.configure({ timeout: PATIENCE_MS });

/** Of jobs/Ticks.java. */
export async function javaJar() {
  const source = join(import.meta.dirname, '../jobs/Ticks.java');
  const folder = await cachedFolder('java-job', readFileSync(source, 'utf8'), async (folder) => {
    const [classes, jars] = [join(folder, 'classes'), join(await installFlink(), '*')];
    await runProgram('javac', ['-J-XX:TieredStopAtLevel=1', '-proc:none', '-cp', jars, '-d', classes, source]);
    await runProgram('jar', ['cfe', join(folder, 'job.jar'), 'Ticks', '-C', classes, '.']);
  });
  return readFileSync(join(folder, 'job.jar'));
}

export async function startFront(cluster: string) {
  const guards = ['--token', TOKEN, '--read-token', READ_TOKEN, '--allowed-hosts', 'jobs.example'];
  const { url, output } = await startCliServer(['--flink', cluster, ...guards]);

  /** Unlike `fetch`, this sends the path and the Host header as they are given. */
  async function ask(route: string, { token = TOKEN, body = undefined as object | undefined, headers = {} } = {}) {
    const [method, path] = route.split(' ');
    const options = { method, path, headers: { authorization: `Bearer ${token}`, ...headers } };
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      request(url, options, resolve).on('error', reject).end(JSON.stringify(body)),
    );
    return { status: response.statusCode, text: await text(response) };
  }

  const env = { MILLRACE_SERVER: url, MILLRACE_TOKEN: TOKEN };
  return { url, output, ask, cli: (args: string[], cwd?: string) => runCli(args, { cwd, env }) };
}

/** `problems` gathers errors, and requests for what Flink lacks. `look` saves a picture in the folder SCREENSHOTS. */
export async function openDashboard(url: string) {
  const browser = await chromium.launch(launchOptions);
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext({ viewport: { width: 1360, height: 900 } })).newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const problems: string[] = [];
  page.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => payload.includes('cannot supply') && problems.push(String(payload))),
  );
  await page.goto(url);
  await page.getByLabel('Token', { exact: true }).fill(TOKEN);
  await page.getByRole('button', { name: 'Sign in' }).click();
  await see(page.getByRole('button', { name: 'Sign out' })).toBeVisible();

  page.on('pageerror', (error) => problems.push(String(error)));
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));

  async function look(name: string) {
    const folder = process.env.SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  }
  return { page, problems, look, link: (name: string) => page.getByRole('link', { name, exact: true }) };
}
