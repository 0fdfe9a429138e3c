import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach } from 'vitest';

/** A new folder for each test of a file that imports this. */
export let folder: string;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'millrace-'))));
afterEach(() => rmSync(folder, { recursive: true }));

export function save(name: string, content: string | Buffer) {
  const file = join(folder, name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}
