import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ROOT } from '../../../bench/paths.ts';

export const CACHE = join(ROOT, '.cache', 'compatibility');
/** The first run downloads what it needs. */
export const SET_UP_LIMIT_MS = 600_000;
export const totalsJob = join(import.meta.dirname, '../jobs/totals.ts');

/** Runs a program to its end. */
export async function run([program, ...args]: readonly string[], { cwd = ROOT, env = {} } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: SET_UP_LIMIT_MS,
  });
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}

/** Gives its standard output, and throws unless it succeeds. */
export async function outputOf(...command: Parameters<typeof run>) {
  const { code, stdout, stderr } = await run(...command);
  if (code !== 0) throw new Error(`${command[0].join(' ')} ended with ${code}:\n${stdout}${stderr}`);
  return stdout;
}

/** A Python with the packages of python/requirements.txt. */
export async function preparePython() {
  const folder = join(CACHE, 'python');
  const python = join(folder, 'bin', 'python');
  await outputOf(['python3', '-m', 'venv', folder]);
  await outputOf([
    python,
    '-m',
    'pip',
    'install',
    '--quiet',
    '--no-compile',
    '-r',
    join(import.meta.dirname, '../python/requirements.txt'),
  ]);
  return python;
}
