import { join } from 'node:path';
import { runProgram } from '../../../scripts/services/install.ts';
import { installPython } from '../../../scripts/services/python.ts';

const SCRIPTS = join(import.meta.dirname, '../python');
const REQUIREMENTS = join(SCRIPTS, 'requirements.txt');

/** Installs the other implementations of the formats. Gives a way to run a script of python/, which prints JSON. */
export async function preparePython() {
  const python = await installPython(REQUIREMENTS);
  return async (script: string, ...args: string[]) =>
    JSON.parse(await runProgram(python, ['-B', join(SCRIPTS, script), ...args]));
}

export type Python = Awaited<ReturnType<typeof preparePython>>;
