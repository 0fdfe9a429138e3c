import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe } from 'vitest';

const folder = join(import.meta.dirname, '../../../shared/data');

export const dataFile = (name: string) => join(folder, name);

export const readData = (name: string) => readFileSync(dataFile(name), 'utf8');

/** Tests on the real inputs in ../shared/data, which are not part of the repository. */
export function describeWithData(name: string, define: () => void) {
  if (existsSync(folder)) return describe(name, define);
  process.stderr.write(`Skipping the conformance tests of ${name}: ../shared/data is absent.\n`);
  return describe.skip(name, define);
}
