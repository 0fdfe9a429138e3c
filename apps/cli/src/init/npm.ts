import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { CommandError } from '../output/result.ts';

/** Through a shell, as Windows needs, so `args` are never a user's text. */
export async function npm(args: readonly string[], cwd: string): Promise<void> {
  const command = ['npm', ...args].join(' ');
  try {
    await promisify(exec)(command, { cwd, maxBuffer: Infinity });
  } catch (error) {
    throw new CommandError(`\`${command}\` failed in ${cwd}:\n${(error as { stderr: string }).stderr.trimEnd()}`);
  }
}
