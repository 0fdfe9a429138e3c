import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cachedFolder, runProgram } from './install.ts';

/** The path of a Python that has the packages of a requirements.txt. */
export async function installPython(requirements: string): Promise<string> {
  const recipe = (await runProgram('python3', ['--version'])) + (await readFile(requirements, 'utf8'));
  const folder = await cachedFolder('python', recipe, async (folder) => {
    await runProgram('python3', ['-m', 'venv', folder]);
    await runProgram(join(folder, 'bin/python'), ['-m', 'pip', 'install', '--quiet', '-r', requirements]);
  });
  return join(folder, 'bin/python');
}
