// Users' projects outside the checkout, and commands run in them as from a user's shell.

import { spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { expect } from 'vitest';
import { cachedFolder } from '../../../scripts/services/install.ts';

export const root = join(import.meta.dirname, '../../..');

/** The oldest that the manifest allows, and the later long-term releases. */
export const NODE_VERSIONS = ['20.19.0', '22.24.0', '24.24.0'];

export interface Place {
  cwd: string;
  /** The folder of the `node` to use. By default, the one that runs the tests. */
  nodeDir?: string;
}

export function writeFiles(folder: string, files: Record<string, string>): string {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** Nothing of the checkout is in reach: neither its commands nor, through `NODE_PATH`, its packages. */
function environmentOf({ cwd, nodeDir = dirname(process.execPath) }: Place) {
  const outer = process.env.PATH!.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(NODE_(PATH|ENV)$|VITEST|pnpm_|npm_(?!config_(registry|cache|userconfig)$))/.test(name),
  );
  return {
    ...Object.fromEntries(kept),
    PATH: [nodeDir, join(cwd, 'node_modules/.bin'), ...outer].join(delimiter),
    NO_COLOR: '1',
    npm_config_audit: 'false',
    npm_config_prefer_offline: 'true',
  };
}

export function attempt(place: Place, command: string, ...args: string[]) {
  const child = spawn(command, args, { cwd: place.cwd, env: environmentOf(place), stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  return new Promise<typeof output & { code: number | null }>((resolve, reject) =>
    child.on('error', reject).on('close', (code) => resolve({ code, ...output })),
  );
}

/** What it prints. It must succeed. */
export async function run(place: Place, command: string, ...args: string[]): Promise<string> {
  const { code, stdout, stderr } = await attempt(place, command, ...args);
  expect(code, `${command} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** The folder with that version's `node`. */
export async function installNode(version: string): Promise<string> {
  const folder = await cachedFolder('node', version, (cwd) =>
    run({ cwd: writeFiles(cwd, { 'package.json': '{}' }) }, 'npm', 'install', `node@${version}`),
  );
  return join(folder, 'node_modules/node/bin');
}
